"""The web app manifest and the service worker's script."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.offline import files

_DAY = 24 * 60 * 60


@require_safe
@cache_control(max_age=_DAY)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "id": reverse("home"),
        "name": "SameDeal",
        "short_name": "SameDeal",
        "description": _("Everyone gets the same deal."),
        "lang": translation.get_language(),
        "categories": ["games"],
        "start_url": reverse("home"),
        "scope": reverse("home"),
        "display": "standalone",
        "theme_color": "#1b5e45",
        "background_color": "#1b5e45",
        "icons": icons,
        "shortcuts": [{"name": _("Practice"), "url": reverse("practice")}],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@cache_control(max_age=_DAY)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker controls only the addresses below its own, so this one is not under /static/."""
    script = files.path_of("js/offline/service-worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
