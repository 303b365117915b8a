from django.urls import path

from .views import merging, own_account, sign_in, tokens

urlpatterns = [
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
    path("account/tokens/", tokens.tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    path("account/bot/", tokens.become_bot, name="become-bot"),
    path("account/data/", own_account.download, name="download"),
    path("account/delete/", own_account.Delete.as_view(), name="delete-account"),
    path("account/guest/", sign_in.become_guest, name="become-guest"),
    path("account/sign-up/", sign_in.SignUp.as_view(), name="sign-up"),
    path("account/sign-in/", sign_in.SignIn.as_view(), name="sign-in"),
    path("account/merge/", merging.ask, name="merge-guest"),
    path("account/sign-out/", sign_in.SignOut.as_view(), name="sign-out"),
    path("setup/<str:secret>/", sign_in.FirstAdmin.as_view(), name="first-admin"),
]
