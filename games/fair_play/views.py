"""Reporting a name or a result to the organisers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.lib import limits
from games.models import Attempt
from games.play import access
from games.players.identity import current_player, get_player, player_or_new_guest
from games.players.models import Player
from games.web.forms import errors_as_messages

from . import moderation


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def name(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_player(player_id)
    return _report(request, player, None)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def result(request: HttpRequest, attempt_id: str) -> HttpResponse:
    attempt = access.view_attempt(current_player(request), attempt_id).attempt
    return _report(request, attempt.player, attempt)


def _report(request: HttpRequest, player: Player, attempt: Attempt | None) -> HttpResponse:
    text = request.POST.get("text", "")
    if request.method == "POST":
        limits.spend(limits.REPORTS, limits.address_of(request))
        with errors_as_messages(request):
            moderation.report(player_or_new_guest(request), attempt or player, text)
            messages.success(request, _("Thank you. An organiser will look at it."))
            if attempt and attempt.challenge:
                return redirect(attempt.challenge)
            return redirect("profile", player.pk)
    context = {"player": player, "attempt": attempt, "text": text}
    return render(request, "fair_play/report.html", context)
