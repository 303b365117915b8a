from django.urls import path

from .views import accounts, health, play, study, watch

urlpatterns = [
    path("challenges/<slug:slug>/join/", play.join, name="join"),
    path("challenges/<slug:slug>/play/", play.deal, name="deal"),
    path("practice/", play.practice, name="practice"),
    path("play/<slug:attempt_id>/", play.table, name="play"),
    path("review/<slug:attempt_id>/", study.review, name="review"),
    path("example/<slug:game>/", study.example, name="example"),
    path("live/", watch.live, name="live"),
    path("live/list/", watch.live, {"fragment": True}, name="live-list"),
    path("watch/<slug:attempt_id>/", watch.watch, name="watch"),
    path("watch/<slug:attempt_id>/give-up/", watch.give_up, name="give-up"),
    path("account/", accounts.my_games, name="account"),
    path("account/guest/", accounts.become_guest, name="become-guest"),
    path("account/sign-up/", accounts.SignUp.as_view(), name="sign-up"),
    path("account/sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("account/sign-out/", accounts.SignOut.as_view(), name="sign-out"),
    path("setup/<str:secret>/", accounts.FirstAdmin.as_view(), name="first-admin"),
    path("healthz", health.healthz),
]
