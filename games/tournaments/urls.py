from django.urls import include, path

from .views import entrants, host, pages, planning

# A round's page for the host is found by its id, since the removal of another changes its number.
_OF_ONE = [
    path("", pages.tournament, name="tournament"),
    path("overview/", pages.overview, name="tournament-overview"),
    path("call/", pages.call, name="tournament-call"),
    path("champion/", pages.champion, name="champion"),
    path("join/", pages.join, name="join-tournament"),
    path("join/<slug:code>/", pages.invitation, name="enter-tournament"),
    path("leave/", pages.leave, name="leave-tournament"),
    path("host/", host.desk, name="tournament-host"),
    path("host/now/", host.now, name="tournament-now"),
    path("host/change/", host.change, name="change-tournament"),
    path("host/entrants/", entrants.entrants, name="entrants"),
    path("host/rounds/<int:key>/", host.round_page, name="round"),
    path("host/rounds/<int:key>/change/", planning.change_round, name="change-round"),
    path("host/stages/<int:number>/", planning.change_stage, name="change-stage"),
    path("host/stages/<int:number>/add/", planning.add_round, name="add-round"),
]

urlpatterns = [
    path("tournaments/", pages.listing, name="tournaments"),
    path("tournaments/new/", planning.create, name="new-tournament"),
    path("tournaments/<slug:tournament_id>/", include(_OF_ONE)),
]
