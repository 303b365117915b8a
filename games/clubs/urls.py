from django.urls import path

from . import views

urlpatterns = [
    path("clubs/", views.overview, name="clubs"),
    path("invitation/<slug:code>/", views.invitation, name="invitation"),
    path("clubs/<slug:club_id>/members/", views.members, name="club-members"),
    path("clubs/<slug:club_id>/members/<int:player_id>/", views.change_member, name="club-member"),
    path("clubs/<slug:club_id>/invitation/", views.set_invitation, name="club-invitation"),
    path("clubs/<slug:club_id>/name/", views.rename, name="rename-club"),
    path("clubs/<slug:club_id>/leave/", views.leave, name="leave-club"),
    path("clubs/<slug:club_id>/close/", views.close, name="close-club"),
    path("clubs/<slug:club_id>/challenges/", views.create_club_challenge, name="club-challenge"),
    path(
        "clubs/<slug:club_id>/challenges/<slug:slug>/",
        views.change_club_challenge,
        name="change-club-challenge",
    ),
    path("clubs/<slug:club_id>/schedule/", views.schedule_challenge, name="club-schedule"),
    path(
        "clubs/<slug:club_id>/schedule/<slug:slug>/", views.schedule_challenge, name="club-schedule"
    ),
    path("clubs/<slug:club_id>/races/", views.create_club_race, name="club-race"),
]
