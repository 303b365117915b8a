"""The pages that a browser keeps for use offline, all in one download.

They are rendered from the games' declarations alone. They never see the caller's request, a session
or the database, so they cannot hold anything private.
"""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.challenges import dailies
from games.engine import GAMES
from games.learning.views import lesson_context
from games.lib.compression import best_encoding, compress
from games.offline import files


@require_safe
@never_cache
@vary_on_headers("Accept-Encoding")
def download(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    response = HttpResponse(content_type="application/json")
    if encoding := best_encoding(request.headers.get("Accept-Encoding", "")):
        response.content = compress(_content(language), encoding)
        response["Content-Encoding"] = encoding
    else:
        response.content = _content(language)
    return response


@require_safe
@never_cache
def offline(request: HttpRequest) -> HttpResponse:
    """The service worker answers this address when there is no network. Here, there is one."""
    return redirect("home")


@cache
def _content(language: str) -> bytes:
    with translation.override(language):
        pages = {url: _render(template, context) for url, template, context in _pages()}
    content = {"pages": pages, "files": files.needed_by(pages.values())}
    return json.dumps(content, ensure_ascii=False).encode()


def _pages() -> Iterator[tuple[str, str, dict[str, Any]]]:
    practice = reverse("practice")
    yield reverse("offline"), "offline/offline.html", {}
    yield reverse("games"), "learning/games.html", {}
    yield practice, "play/practice.html", {"game": dailies.daily_games()[0]}
    for name, game in GAMES.items():
        teaching = lesson_context(game)
        yield f"{practice}?game={name}", "play/practice.html", {"game": game}
        yield reverse("lesson", args=[name]), "learning/lesson.html", teaching
        yield reverse("rules", args=[name]), "learning/rules.html", teaching


def _render(template: str, context: dict[str, Any]) -> str:
    nobody = HttpRequest()
    nobody.method = "GET"
    return render_to_string(template, {"games": GAMES.values(), "offline": True, **context}, nobody)
