"""Finding a player, and renaming them, suspending them or repairing their streak."""

import re
from datetime import timedelta

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.challenges import dailies, streaks
from games.fair_play import moderation, rulings
from games.lib.paging import Pager
from games.lib.refusals import malformed
from games.organiser.forms import DayForm
from games.players import audit, names
from games.players.identity import get_player
from games.players.models import Player
from games.web.forms import cleaned, errors_as_messages

from .base import desk_view, reason_in

_PAGE_SIZE = 30
_DAYS = 14
_TURKISH_I = re.compile("[iı]\u0307?")
"""The one letter whose case a name's key does not fold."""


@desk_view
def search(request: HttpRequest, actor: Player) -> HttpResponse:
    wanted = names.key(request.GET.get("name", ""))
    players = Player.objects.filter(is_deleted=False, merged_into=None)
    pager = Pager(players.filter(_name_contains(wanted)), "id", descending=True)
    page = pager.page(request.GET.get("cursor"), _PAGE_SIZE)
    exact = players.filter(name_key=wanted) if not request.GET.get("cursor") else []
    context = {"players": dict.fromkeys([*exact, *page.items]), "next": page.next}
    return render(request, "organiser/players.html", context)


def _name_contains(wanted: str) -> Q:
    """Search the index of the names' keys, and try the slow `anycase` only on what that finds."""
    if not wanted:
        return Q()
    has_parts = Q(*(Q(name_key__contains=part) for part in _TURKISH_I.split(wanted)))
    matches = Q(name_key__contains=wanted) | Q(username__anycase=wanted)
    return Q(matches, pk__in=Player.objects.filter(has_parts).values("pk"))


@desk_view
def player(request: HttpRequest, actor: Player, key: int) -> HttpResponse:
    found = get_player(key)
    if request.method == "POST":
        with errors_as_messages(request):
            _handle_post(request, actor, found)
            messages.success(request, _("Done."))
        return redirect(request.path)
    today, won = dailies.today(), streaks.days_won(found)
    days = [today - timedelta(days=back) for back in reversed(range(_DAYS))]
    games = Pager(
        rulings.cases().filter(player=found).prefetch_related("flags", "reports"),
        "started_at",
        "id",
        descending=True,
    )
    page = games.page(request.GET.get("cursor"), _PAGE_SIZE)
    reports = found.reports.filter(is_open=True, attempt=None).select_related("reporter")
    context = {
        "player": found,
        "may_moderate": moderation.may_moderate(actor, found),
        "reports": reports.order_by("-pk")[:_PAGE_SIZE],
        "streak": streaks.streak_of(found),
        "days": [(day, day in won) for day in days],
        "today": today,
        "repairs": found.repairs.order_by("-day"),
        "cases": page.items,
        "next": page.next,
        "history": audit.history(found),
    }
    return render(request, "organiser/player.html", context)


def _handle_post(request: HttpRequest, actor: Player, found: Player) -> None:
    reason = reason_in(request)
    match request.POST.get("act"):
        case "rename":
            moderation.rename(actor, found, request.POST.get("name", ""), reason)
        case "dismiss":
            moderation.dismiss_reports(actor, found, reason)
        case "suspend":
            moderation.suspend(actor, found, void_results="void" in request.POST, reason=reason)
        case "reinstate":
            moderation.reinstate(
                actor, found, restore_results="restore" in request.POST, reason=reason
            )
        case "repair" | "unrepair" as act:
            day = cleaned(DayForm(request.POST))["day"]
            moderation.repair_streak(actor, found, day, counts=act == "repair", reason=reason)
        case _other:
            raise malformed()
