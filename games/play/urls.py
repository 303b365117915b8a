from django.urls import path

from .views import table, watch

urlpatterns = [
    path("challenges/<slug:slug>/join/", table.join, name="join"),
    path("challenges/<slug:slug>/play/", table.deal, name="deal"),
    path("practice/", table.practice, name="practice"),
    path("play/<slug:attempt_id>/", table.table, name="play"),
    path("live/", watch.live, name="live"),
    path("live/list/", watch.live, {"fragment": True}, name="live-list"),
    path("watch/<slug:attempt_id>/", watch.watch, name="watch"),
    path("watch/<slug:attempt_id>/give-up/", watch.give_up, name="give-up"),
]
