from django.urls import path

from . import views

urlpatterns = [
    path("stage/<slug:secret>/", views.stage, name="stage"),
    path("stage/<slug:secret>/scene/", views.stage, {"fragment": True}, name="stage-scene"),
    path("races/<slug:race_id>/screen/", views.set_up_race, name="race-stage"),
    path(
        "tournaments/<slug:tournament_id>/screen/", views.set_up_tournament, name="tournament-stage"
    ),
]
