"""The URL routes of the language switch and the scripts' translations."""

from django.urls import path
from django.views.i18n import JavaScriptCatalog, JSONCatalog

from . import languages

urlpatterns = [
    path("language/<slug:language>/", languages.choose, name="language"),
    path(
        "language/<slug:language>/catalogue.js",
        languages.catalogue,
        {"view": JavaScriptCatalog},
        name="catalogue-script",
    ),
    path(
        "language/<slug:language>/catalogue.json",
        languages.catalogue,
        {"view": JSONCatalog},
        name="catalogue",
    ),
]
