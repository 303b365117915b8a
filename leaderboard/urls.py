from django.urls import path

from .views import challenges, clubs, downloads, history, results, tables, tv

urlpatterns = [
    path("", challenges.home, name="home"),
    path("challenges/", challenges.archive, name="archive"),
    path("challenges/<slug:slug>/", challenges.challenge, name="challenge"),
    path("challenges/<slug:slug>/boards/", challenges.boards, name="boards"),
    path("challenges/<slug:slug>/boards/<slug:by>.csv", downloads.board, name="board-csv"),
    path("challenges/<slug:slug>/proof/", downloads.proof, name="proof"),
    path("challenges/<slug:slug>/proof.json", downloads.proof_file, name="proof-file"),
    path("results/<slug:attempt_id>/", results.standing, name="standing"),
    path("calendar/", history.calendar, name="calendar"),
    path("calendar/<int:year>/<int:month>/", history.calendar, name="calendar"),
    path("players/<int:player_id>/", history.profile, name="profile"),
    path("replay/<slug:attempt_id>/", history.replay, name="replay"),
    path("standings/", tables.points, name="standings"),
    path("ratings/", tables.skill, name="ratings"),
    path("standings.csv", tables.points, {"as_csv": True}, name="standings-csv"),
    path("ratings.csv", tables.skill, {"as_csv": True}, name="ratings-csv"),
    path("clubs/<slug:club_id>/", clubs.club, name="club"),
    path("clubs/<slug:club_id>/races/list/", clubs.races, name="club-race-list"),
    path("tv/", tv.tv, name="tv"),
    path("tv/next/", tv.next_game),
    path("tv/leaders/", tv.leaders, name="tv-leaders"),
]
