from django.urls import path

from .views import cases, challenges, deals, importing, players

app_name = "desk"
urlpatterns = [
    path("", challenges.calendar, name="calendar"),
    path("<int:year>/<int:month>/", challenges.calendar, name="calendar"),
    path("challenges/<int:key>/", challenges.challenge, name="challenge"),
    path("deals/", deals.find, name="find"),
    path("deals/found/", deals.found, name="found"),
    path("import/", importing.schedule, name="import"),
    path("review/", cases.queue, name="queue"),
    path("review/<slug:attempt_id>/", cases.case, name="case"),
    path("players/", players.search, name="players"),
    path("players/<int:key>/", players.player, name="player"),
]
