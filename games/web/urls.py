"""The URL routes of the language switch and the scripts' translations."""

from django.conf import settings
from django.urls import path, re_path
from django.views.i18n import JavaScriptCatalog, JSONCatalog

from . import languages

_SCRIPT = {"view": JavaScriptCatalog}

urlpatterns = [
    path("language/<slug:language>/", languages.choose, name="language"),
    path("language/<slug:language>/catalogue.js", languages.catalogue, _SCRIPT),
    # Pages link to the script under the static files' fingerprint, so that browsers keep it.
    # `StaticMiddleware` takes the fingerprint out of the path again.
    re_path(
        rf"^{settings.STATIC_URL[1:]}language/(?P<language>\w+)/catalogue\.js$",
        languages.catalogue,
        _SCRIPT,
        name="catalogue-script",
    ),
    path("static/language/<slug:language>/catalogue.js", languages.catalogue, _SCRIPT),
    path(
        "language/<slug:language>/catalogue.json",
        languages.catalogue,
        {"view": JSONCatalog},
        name="catalogue",
    ),
]
