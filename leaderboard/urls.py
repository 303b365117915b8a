from django.urls import path

from . import views

urlpatterns = [
    path("", views.home, name="home"),
    path("challenges/", views.archive, name="archive"),
    path("challenges/<slug:slug>/", views.challenge, name="challenge"),
    path("challenges/<slug:slug>/boards/", views.boards, name="boards"),
]
