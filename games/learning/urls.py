"""The URL routes of the page of the games, the rules pages, lessons and examples."""

from django.urls import path

from . import views

urlpatterns = [
    path("example/<slug:game>/", views.example, name="example"),
    path("games/", views.games, name="games"),
    path("rules/", views.rules, name="rules"),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("lesson/<slug:game>/", views.lesson, name="lesson"),
]
