from django.urls import path

from .views import archive, club, home, tv

urlpatterns = [
    path("", home.home, name="home"),
    path("challenges/", archive.archive, name="archive"),
    path("calendar/", archive.archive, name="calendar"),
    path("calendar/<int:year>/<int:month>/", archive.archive, name="calendar"),
    path("clubs/<slug:club_id>/", club.club, name="club"),
    path("clubs/<slug:club_id>/races/list/", club.races, name="club-race-list"),
    path("tv/", tv.tv, name="tv"),
    path("tv/next/", tv.next_game),
    path("tv/races/<slug:race_id>/", tv.race_scene, name="tv-race"),
    path("tv/leaders/", tv.leaders, name="tv-leaders"),
]
