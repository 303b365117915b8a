"""Asking, after a sign-in, whether the browser's guest should join the account at a cost."""

from collections.abc import Collection

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.accounts.merging import WouldUnrankError, attempts_lost_by_merging, merge_guest
from games.challenges.streaks import streak_of
from games.lib import events
from games.players.models import Player

from .own_account import signed_in

_PENDING = "pending_merge"
"""The session's key for the guest's id and the page to go on to, until the player has chosen."""


def merge_or_ask(
    request: HttpRequest,
    guest: Player,
    account: Player,
    next_url: str,
    may_unrank: Collection[str] = (),
) -> HttpResponse:
    """Merge the guest and go on, or ask first if the account would lose another result."""
    try:
        unranked = merge_guest(guest, account, may_unrank=may_unrank)
    except WouldUnrankError:
        return ask_first(request, guest, next_url)
    for challenge in dict.fromkeys(unranked):
        note = _(
            "You saw the cards of “%s” both as a guest and with this account. "
            "Only the first time counts, so the later attempt is unranked, and is now over."
        )
        messages.warning(request, note % challenge)
    return redirect(next_url)


def ask_first(request: HttpRequest, guest: Player, next_url: str) -> HttpResponse:
    request.session[_PENDING] = [guest.pk, next_url]
    events.publish(events.AccessChanged(guest.pk))  # Its sockets' session has ended.
    return redirect("merge-guest")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def ask(request: HttpRequest) -> HttpResponse:
    """A player who leaves this page without choosing keeps the account as it is."""
    account = signed_in(request)
    guest_id, next_url = request.session.get(_PENDING, [None, "home"])
    guest = Player.objects.filter(pk=guest_id, is_guest=True, is_active=True).first()
    if guest is None:
        return redirect(next_url)
    if request.method != "POST":
        context = {
            "guest": guest,
            "lost": attempts_lost_by_merging(guest, account),
            "streak": streak_of(account),
        }
        return render(request, "accounts/merge.html", context)
    del request.session[_PENDING]
    if "merge" not in request.POST:
        return redirect(next_url)
    return merge_or_ask(request, guest, account, next_url, request.POST.getlist("unrank"))
