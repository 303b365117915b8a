"""Signing up, in and out, and creating the first admin."""

from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, LogoutView, RedirectURLMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.generic import FormView

from games.accounts import first_admin
from games.accounts.forms import SignInForm, SignUpForm
from games.accounts.password_limits import PasswordLimitMixin
from games.lib import events, limits
from games.players.identity import current_guest, player_or_new_guest
from games.players.models import NAME_TAKEN, Player

from .merging import ask_first, merge_or_ask


@method_decorator(never_cache, name="dispatch")
class SignUp(RedirectURLMixin, FormView[SignUpForm]):
    """A guest becomes the account, and so keeps every game."""

    form_class = SignUpForm
    template_name = "accounts/sign_up.html"
    next_page = "home"

    def get_form_kwargs(self) -> dict[str, Any]:
        # The form edits a copy, so that a refused name does not show in the page's header.
        guest = current_guest(self.request)
        instance = Player.objects.get(pk=guest.pk) if guest else None
        return {**super().get_form_kwargs(), "instance": instance}

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        if form.instance.pk is None:  # A guest has been counted already.
            limits.spend(limits.NEW_PLAYERS, limits.address_of(self.request))
        player = form.save(commit=False)  # Hashing is slow, so it stays out of the transaction.
        try:
            with transaction.atomic():
                self.store(player)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        auth.login(self.request, player)
        messages.success(self.request, _("Welcome, %s.") % player.name)
        return redirect(self.get_success_url())

    def store(self, player: Player) -> None:
        player.save()


class FirstAdmin(SignUp):
    template_name = "accounts/first_admin.html"
    next_page = "admin:index"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        first_admin.check_link(kwargs["secret"])
        return super().dispatch(request, *args, **kwargs)

    def store(self, player: Player) -> None:
        first_admin.appoint(player, self.kwargs["secret"])


class SignIn(PasswordLimitMixin, LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def guessed_name(self) -> str:
        return self.request.POST.get("username", "")

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        guest = current_guest(self.request)
        response = super().form_valid(form)
        if guest is None:
            return response
        if hasattr(guest, "slip"):  # On a school's computer, the pupil may be somebody else.
            return ask_first(self.request, guest, self.get_success_url())
        return merge_or_ask(self.request, guest, form.get_user(), self.get_success_url())


class SignOut(LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        player_id = request.user.pk
        response = super().post(request, *args, **kwargs)
        if player_id:
            events.publish(events.AccessChanged(player_id))
        return response


@require_POST
def become_guest(request: HttpRequest) -> HttpResponse:
    """Make sure that this browser has a player, before a script calls the API."""
    player_or_new_guest(request)
    return HttpResponse(status=204)
