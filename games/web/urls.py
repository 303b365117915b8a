"""The URL routes of the language switch and the scripts' translations."""

from django.urls import path

from . import languages

urlpatterns = [
    path("language/<slug:language>/", languages.choose, name="language"),
    path("language/<slug:language>/catalogue.json", languages.catalogue, name="catalogue"),
]
