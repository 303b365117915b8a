from django.urls import path

from .views import club, home, tv

urlpatterns = [
    path("", home.home, name="home"),
    path("challenges/", home.archive, name="archive"),
    path("clubs/<slug:club_id>/", club.club, name="club"),
    path("clubs/<slug:club_id>/races/list/", club.races, name="club-race-list"),
    path("tv/", tv.tv, name="tv"),
    path("tv/next/", tv.next_game),
    path("tv/leaders/", tv.leaders, name="tv-leaders"),
]
