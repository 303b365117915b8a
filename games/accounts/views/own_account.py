"""The pages on which players view, change, download or delete their own account."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.mixins import LoginRequiredMixin
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import PermissionDenied
from django.core.serializers.json import DjangoJSONEncoder
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.generic import FormView

from games.accounts import forms, passwords, personal_data
from games.accounts.password_limits import PasswordLimitMixin
from games.lib.downloads import Download, json_pieces
from games.lib.paging import Pager
from games.models import Attempt
from games.players.models import NAME_TAKEN, Player, visible_to

GAMES_PER_PAGE = 30
_PAGE = "accounts/change.html"


def signed_in(request: HttpRequest) -> Player:
    assert isinstance(request.user, Player)
    return request.user


@require_safe
@never_cache
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    # This is usually one id, and then the page is a range of one index.
    has_games = Exists(Attempt.objects.filter(player=OuterRef("pk")))
    ids = list(
        personal_data.merged_identities(player).filter(has_games).values_list("pk", flat=True)
    )
    games = Attempt.objects.filter(visible_to(player, "challenge__club"), player__in=ids)
    played = games.select_related("challenge").exclude(challenge=None, moves=0)
    pager = Pager(played, "started_at", "id", descending=True)
    page = pager.page(request.GET.get("cursor"), GAMES_PER_PAGE)
    context = {"attempts": page.items, "next": page.next, "sends_mail": settings.SENDS_MAIL}
    return render(request, "accounts/games.html", context)


@require_safe
@never_cache
@login_required
def download(request: HttpRequest) -> Download:
    encoder = DjangoJSONEncoder(ensure_ascii=False, separators=(",\n", ": "))
    pieces = json_pieces(personal_data.export(signed_in(request)), encoder)
    return Download("samedeal.json", "application/json", pieces)


@method_decorator(never_cache, name="dispatch")
class Change(LoginRequiredMixin, FormView[ModelForm[Player]]):
    template_name = _PAGE

    def get_form_kwargs(self) -> dict[str, Any]:
        # The form edits a copy, so that a refused name does not show in the page's header.
        copy = Player.objects.get(pk=signed_in(self.request).pk)
        return {**super().get_form_kwargs(), "instance": copy}

    def form_valid(self, form: ModelForm[Player]) -> HttpResponse:
        try:
            with transaction.atomic():
                form.instance.save(update_fields=form._meta.fields)
        except IntegrityError:
            form.add_error(None, NAME_TAKEN)
            return self.form_invalid(form)
        messages.success(self.request, _("Saved."))
        return redirect("account")


class Rename(Change):
    form_class = forms.RenameForm
    extra_context = {"heading": _("Change your name")}


class ChangeEmail(Change, PasswordLimitMixin):
    form_class = forms.EmailForm
    extra_context = {"heading": _("Change your email address")}

    def get_form_kwargs(self) -> dict[str, Any]:
        if signed_in(self.request).is_guest:  # A guest has no password to confirm it with.
            raise PermissionDenied
        return super().get_form_kwargs()


class Delete(Change, PasswordLimitMixin):
    form_class = forms.ConfirmingForm
    template_name = "accounts/delete.html"

    def form_valid(self, form: ModelForm[Player]) -> HttpResponse:
        personal_data.delete_account(form.instance)
        auth.logout(self.request)
        messages.success(self.request, _("Your account has been deleted."))
        return redirect("home")


class ChangePassword(SuccessMessageMixin[Any], auth_views.PasswordChangeView, PasswordLimitMixin):
    form_class = forms.ChangePasswordForm
    template_name = _PAGE
    extra_context = {"heading": _("Change your password")}
    success_url = reverse_lazy("account")
    success_message = _("Your password has been changed, and your other devices are signed out.")


class ForgottenPassword(FormView[forms.ForgottenPasswordForm]):
    form_class = forms.ForgottenPasswordForm
    template_name = "accounts/forgotten.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)

    def form_valid(self, form: forms.ForgottenPasswordForm) -> HttpResponse:
        if not settings.SENDS_MAIL:
            return self.form_invalid(form)
        passwords.mail_reset_links(self.request, form.cleaned_data["who"])
        note = _(
            "If that account has an email address, a link is on its way. If not, ask an admin."
        )
        messages.success(self.request, note)
        return redirect("sign-in")


class ResetPassword(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("sign-in")
    success_message = _("Your password has been changed. Sign in with it.")
