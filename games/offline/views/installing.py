"""The web app manifest and the service worker's script."""

import json
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.offline import files
from games.offline.release import check_address

_DAY = 24 * 60 * 60


@require_safe
@cache_control(max_age=_DAY)
def manifest(request: HttpRequest) -> HttpResponse:
    content = _manifest(translation.get_language())
    return HttpResponse(content, content_type="application/manifest+json")


@cache
def _manifest(language: str) -> str:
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
        "lang": language,
        "categories": ["games"],
        "start_url": reverse("home"),
        "scope": reverse("home"),
        "display": "standalone",
        "theme_color": "#1b5e45",
        "background_color": "#1b5e45",
        "icons": icons,
        "shortcuts": [{"name": _("Practice"), "url": reverse("practice")}],
    }
    return json.dumps(content)


@require_safe
def service_worker(request: HttpRequest, release: str, language: str) -> HttpResponse:
    """Without its header, a worker would control only the addresses below its own."""
    check_address(release, language)
    script = files.path_of("js/offline/service-worker.js").read_bytes()
    headers = {"Content-Type": "text/javascript; charset=utf-8", "Service-Worker-Allowed": "/"}
    return HttpResponse(script, headers=headers)
