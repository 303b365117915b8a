from django.urls import path

from .views import accounts, languages, learning, own_account, play, study, watch

urlpatterns = [
    path("challenges/<slug:slug>/join/", play.join, name="join"),
    path("challenges/<slug:slug>/play/", play.deal, name="deal"),
    path("practice/", play.practice, name="practice"),
    path("play/<slug:attempt_id>/", play.table, name="play"),
    path("review/<slug:attempt_id>/", study.review, name="review"),
    path("example/<slug:game>/", study.example, name="example"),
    path("rules/", learning.rules, name="rules"),
    path("rules/<slug:game>/", learning.rules, name="rules"),
    path("lesson/<slug:game>/", learning.lesson, name="lesson"),
    path("language/<slug:language>/", languages.choose, name="language"),
    path("language/<slug:language>/catalogue.json", languages.catalogue, name="catalogue"),
    path("live/", watch.live, name="live"),
    path("live/list/", watch.live, {"fragment": True}, name="live-list"),
    path("watch/<slug:attempt_id>/", watch.watch, name="watch"),
    path("watch/<slug:attempt_id>/give-up/", watch.give_up, name="give-up"),
    path("account/", own_account.overview, name="account"),
    path("account/name/", own_account.Rename.as_view(), name="rename"),
    path("account/email/", own_account.ChangeEmail.as_view(), name="change-email"),
    path("account/password/", own_account.ChangePassword.as_view(), name="change-password"),
    path("account/forgotten/", own_account.ForgottenPassword.as_view(), name="forgotten-password"),
    path(
        "account/reset/<uidb64>/<token>/",
        own_account.ResetPassword.as_view(),
        name="reset-password",
    ),
    path("account/data/", own_account.download, name="download"),
    path("account/delete/", own_account.Delete.as_view(), name="delete-account"),
    path("account/guest/", accounts.become_guest, name="become-guest"),
    path("account/sign-up/", accounts.SignUp.as_view(), name="sign-up"),
    path("account/sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("account/sign-out/", accounts.SignOut.as_view(), name="sign-out"),
    path("setup/<str:secret>/", accounts.FirstAdmin.as_view(), name="first-admin"),
]
