"""Rendering a scene, as a whole page or as the part that the page fetches again."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.lib.links import share_link

from .scenes import Scene

_POLL_MS = 1000
_QUICK_POLL_MS = 500


def boards_on_screen(request: HttpRequest) -> list[str]:
    return request.GET.getlist("board")


def render_scene(request: HttpRequest, scene: Scene) -> HttpResponse:
    return render(request, f"stage/{scene.name}.html", _context(request, scene))


def render_screen(request: HttpRequest, scene: Scene, source: str, **more: Any) -> HttpResponse:
    """The page, which then keeps fetching its scene from `source`."""
    context = {**_context(request, scene), "source": source, **more}
    return render(request, "stage/screen.html", context)


def _context(request: HttpRequest, scene: Scene) -> dict[str, Any]:
    is_quick = scene.name == "countdown" or "boards" in scene.context
    context = {**scene.context, "scene": scene, "poll_ms": _QUICK_POLL_MS if is_quick else _POLL_MS}
    if path := scene.context.get("path"):
        context["link"] = link = share_link(request, path)
        context["site"] = link.partition("//")[2].removesuffix(path)
    return context
