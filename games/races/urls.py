from django.urls import path

from . import views

urlpatterns = [
    path("races/", views.races, name="races"),
    path("races/list/", views.races, {"fragment": True}, name="race-list"),
    path("races/new/", views.open_race, name="open-race"),
    path("races/quick/", views.quick_match, name="quick-match"),
    path("races/ghost/", views.choose_ghost, name="choose-ghost"),
    path("races/ghost/<slug:game>/", views.pick_ghost, name="pick-ghost"),
    path("races/<slug:race_id>/", views.race, name="race"),
    path("races/<slug:race_id>/join/", views.join, name="join-race"),
    path("races/<slug:race_id>/terms/", views.change_terms, name="race-terms"),
    path("ghost/<slug:attempt_id>/", views.ghost, name="ghost"),
]
