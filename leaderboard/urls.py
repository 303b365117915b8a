from django.urls import path

from .views import challenges, history, results, tv

urlpatterns = [
    path("", challenges.home, name="home"),
    path("challenges/", challenges.archive, name="archive"),
    path("challenges/<slug:slug>/", challenges.challenge, name="challenge"),
    path("challenges/<slug:slug>/boards/", challenges.boards, name="boards"),
    path("results/<slug:attempt_id>/", results.standing, name="standing"),
    path("calendar/", history.calendar, name="calendar"),
    path("calendar/<int:year>/<int:month>/", history.calendar, name="calendar"),
    path("players/<int:player_id>/", history.profile, name="profile"),
    path("replay/<slug:attempt_id>/", history.replay, name="replay"),
    path("tv/", tv.tv, name="tv"),
    path("tv/next/", tv.next_game),
    path("tv/leaders/", tv.leaders, name="tv-leaders"),
]
