"""The host's page of slips, and the pages on which a pupil signs in with one."""

from typing import Any

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.lib import events, limits
from games.lib.errors import ConflictError, InvalidError, NotFoundError
from games.lib.links import share_link
from games.models import Tournament
from games.players.identity import current_guest, current_player
from games.players.models import Player, Role, Slip
from games.tournaments import tournaments

from . import class_list, slips


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def sheet(request: HttpRequest, tournament_id: str) -> HttpResponse:
    host, tournament = _hosted(request, tournament_id)
    text = request.POST.get("names", "")
    if request.method == "POST":
        try:
            pupils = class_list.read(text)
            if class_list.is_plain(text, pupils):
                new = slips.make(host, tournament, pupils, limits.address_of(request))
                note = _("New slips: %(new)s.")
                if new < len(pupils):
                    note = _("New slips: %(new)s. Pupils who had one already: %(old)s.")
                messages.success(request, note % {"new": new, "old": len(pupils) - new})
                return redirect("slips", tournament.pk)
            text = "\n".join(pupils)
            note = _("Names found: %d. Check the list below, and press the button again.")
            messages.warning(request, note % len(pupils))
        except (InvalidError, ConflictError) as refusal:
            messages.warning(request, refusal.message)
    found = list(slips.slips_of(tournament))
    only = [each for each in found if str(each.player_id) == request.GET.get("only")]
    context = {
        "tournament": tournament,
        "text": text,
        "slips": [(each, share_link(request, each.get_absolute_url())) for each in only or found],
        "is_only_one": bool(only),
        "address": share_link(request, reverse("slip-code")).partition("//")[2].rstrip("/"),
    }
    return render(request, "slips/sheet.html", context)


@require_POST
def replace(request: HttpRequest, tournament_id: str, player_id: int) -> HttpResponse:
    slip = slips.replace(*_hosted(request, tournament_id), player_id)
    messages.success(request, _("The old slip no longer works. Print this one."))
    return redirect(f"{reverse('slips', args=[tournament_id])}?only={slip.player_id}")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def sign_in(request: HttpRequest, code: str = "") -> HttpResponse:
    """A slip's link only names its pupil. The button signs in, so that no preview of it does."""
    code = request.POST.get("code", code)
    context: dict[str, Any] = {"code": code}
    if not code:
        return render(request, "slips/sign_in.html", context)
    try:
        slip = slips.find(code, limits.address_of(request))
    except NotFoundError as refusal:
        context["error"] = refusal.message
        return render(request, "slips/sign_in.html", context, status=refusal.status)
    if current_player(request) == slip.player:
        return _onward(slip)
    guest = current_guest(request)
    # A guest has no password, so one who runs a club would lose it for good.
    runs_club = guest is not None and guest.memberships.exclude(role=Role.MEMBER).exists()
    if "confirmed" not in request.POST or runs_club:
        return render(request, "slips/sign_in.html", {"slip": slip, "runs_club": runs_club})
    before = current_player(request)
    auth.login(request, slip.player)
    if before:
        events.publish(events.AccessChanged(before.pk))
    return _onward(slip)


def _onward(slip: Slip) -> HttpResponse:
    return redirect(slips.latest_tournament(slip) or slip.club or "home")


def _hosted(request: HttpRequest, tournament_id: str) -> tuple[Player, Tournament]:
    host = current_player(request)
    tournament = tournaments.get_tournament(tournament_id, host)
    tournaments.require_host(host, tournament.club_id)
    assert host
    return host, tournament
