"""The review queue, and one result with its replay and its timing."""

from statistics import median
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.fair_play import rulings, screening
from games.lib.errors import NotFoundError
from games.lib.paging import Pager
from games.lib.refusals import malformed
from games.models import Attempt, Report, Ruling
from games.models.attempt import RULED
from games.play import access, action_log, attempts
from games.players import audit
from games.players.models import Player
from games.web.forms import errors_as_messages

from .base import desk_view, reason_in

CASES_PER_PAGE = 50
_RULINGS = {"clear": Ruling.CLEARED, "void": Ruling.VOID, "undo": Ruling.NONE}
_CHART_HEIGHT = 60


@desk_view
def queue(request: HttpRequest, actor: Player) -> HttpResponse:
    screening.screen_waiting(CASES_PER_PAGE)  # This keeps the page current without a worker.
    show = request.GET.get("show", "")
    cases = {
        "held": rulings.cases().filter(ruling=Ruling.HELD),
        "decided": rulings.cases().filter(RULED, ruling__in=[Ruling.CLEARED, Ruling.VOID]),
    }.get(show, rulings.waiting())
    pager = Pager(cases.prefetch_related("flags", "reports"), "id", descending=True)
    page = pager.page(request.GET.get("cursor"), CASES_PER_PAGE)
    names = Report.objects.filter(is_open=True, attempt=None).select_related("player", "reporter")
    context = {
        "show": show,
        "cases": page.items,
        "next": page.next,
        "names": names.order_by("pk")[:CASES_PER_PAGE],
    }
    return render(request, "organiser/queue.html", context)


@desk_view
def case(request: HttpRequest, actor: Player, attempt_id: str) -> HttpResponse:
    attempt = rulings.cases().filter(pk=attempt_id).first()
    if attempt is None or attempt.challenge is None:
        raise NotFoundError(_("There is no such game."))
    if request.method == "POST":
        with errors_as_messages(request):
            _handle_post(request, actor, attempt)
        return redirect(request.path)
    view = access.view_attempt(actor, attempt_id)
    context = {
        "attempt": view.attempt,
        "attempts": [view.attempt],
        "challenge": attempt.challenge,
        "game": attempt.rules,
        "shows_replay": view.shows_history,
        "flags": attempt.flags.select_related("other_game__player", "other_player").order_by("pk"),
        "other_cases": rulings.cases().filter(pk__in=attempt.flags.values("other_game")),
        "may_rule": rulings.may_rule(actor, attempt),
        "reports": attempt.reports.select_related("reporter").order_by("-pk")[:CASES_PER_PAGE],
        "history": audit.history(attempt),
        **_timing(view.attempt),
    }
    return render(request, "organiser/case.html", context)


def _handle_post(request: HttpRequest, actor: Player, attempt: Attempt) -> None:
    act = request.POST.get("act", "")
    assert attempt.challenge
    if act in _RULINGS:
        rulings.rule(actor, attempt, _RULINGS[act], reason_in(request))
        messages.success(request, _("Done."))
    elif act == "look":
        with transaction.atomic():
            attempts.give_up(actor, attempt.challenge)
            audit.record(actor, attempt.challenge, gettext_noop("Saw its cards."))
    else:
        raise malformed()


def _timing(attempt: Attempt) -> dict[str, Any]:
    """The chart of pauses between moves. It shows no cards, so it costs no ranked attempt."""
    times = [time_ms for _action, time_ms in action_log.read(attempt)]
    if not times:
        return {}
    pauses, unevenness = screening.pauses(times), screening.unevenness(times)
    # The bars are capped, so that one long pause does not flatten the rest.
    tallest = max(1, 2 * sorted(pauses)[len(pauses) * 9 // 10])
    heights = [max(1, min(_CHART_HEIGHT, _CHART_HEIGHT * each // tallest)) for each in pauses]
    return {
        "bars": [
            (index, _CHART_HEIGHT - height, height, pause)
            for index, (height, pause) in enumerate(zip(heights, pauses, strict=True))
        ],
        "first_ms": pauses[0],
        "mean_ms": times[-1] // len(times),
        "median_ms": round(median(pauses)),
        "unevenness": None if unevenness is None else round(100 * unevenness),
    }
