"""Looking back: the calendar of dailies, profiles and replays."""

from calendar import Calendar
from collections import defaultdict
from datetime import date, timedelta

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import GAMES, Ranking
from games.errors import InvalidError, NotFoundError
from games.models import Attempt, Challenge
from games.operations import access, dailies, moderation, pars
from games.operations.standing import standings
from games.paging import Pager
from games.players.identity import current_player, get_player
from games.players.models import Player
from leaderboard.boards import Board
from leaderboard.records import public_results, statistics_of, streak_of

RESULTS_A_PAGE = 30
_RIVALS = 20


@require_safe
@never_cache
def calendar(request: HttpRequest, year: int | None = None, month: int = 1) -> HttpResponse:
    today, player = dailies.today(), current_player(request)
    if year is None:
        year, month = today.year, today.month
    if not (1 <= month <= 12 and (2000, 1) <= (year, month) <= (today.year, today.month)):
        raise NotFoundError(_("There are no dailies in that month."))
    first = date(year, month, 1)
    later = (first + timedelta(days=31)).replace(day=1)
    opened = Challenge.objects.filter(day__lte=today)
    shown = list(opened.filter(day__gte=first, day__lt=later).order_by("-game"))
    by_day = defaultdict(list)
    for daily, standing in zip(shown, standings(player, shown), strict=True):
        by_day[daily.day].append((daily, standing.result))

    weeks = Calendar().monthdatescalendar(year, month)
    oldest = opened.aggregate(day=Min("day"))["day"] or today
    context = {
        "month": first,
        "today": today,
        "games": GAMES.values(),
        "weekdays": weeks[0],
        "weeks": [[(day, by_day[day]) for day in week] for week in weeks],
        "earlier": first - timedelta(days=1) if oldest < first else None,
        "later": later if later <= today else None,
        "streak": streak_of(player),
    }
    return render(request, "leaderboard/calendar.html", context)


@require_safe
@never_cache
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_player(player_id)
    ranked = public_results(player).select_related("challenge")
    pager = Pager(ranked, "started_at", "id", descending=True)
    page = pager.page(request.GET.get("cursor"), RESULTS_A_PAGE)
    judged = zip(page.items, pars.pars_of(page.items), strict=True)
    context = {
        "player": player,
        "streak": streak_of(player),
        "statistics": statistics_of(player),
        "history": [(each, par.over_par(each), par.is_perfect(each)) for each, par in judged],
        "next": page.next,
    }
    return render(request, "leaderboard/profile.html", context)


@require_safe
@never_cache
def replay(request: HttpRequest, attempt_id: str) -> HttpResponse:
    viewer = current_player(request)
    keys = [attempt_id, *filter(None, [request.GET.get("with")])]
    attempts = [access.view_history(viewer, key).attempt for key in keys]
    attempt = attempts[0]
    if attempts[-1].deal != attempt.deal:
        raise InvalidError("other_deal", _("Only games of the same deal can be compared."))
    context = {
        "attempt": attempt,
        "attempts": attempts,
        "challenge": attempt.challenge,
        "game": attempt.rules,
        "may_race": not attempt.is_playing and access.solver_may_speak(attempt),
        "may_report": moderation.may_report(attempt) and attempt.player != viewer,
        "rivals": _rivals(viewer, attempt),
    }
    return render(request, "leaderboard/replay.html", context)


def _rivals(viewer: Player | None, attempt: Attempt) -> list[Attempt]:
    """Other games of the deal whose replays this viewer may see: their own, then the best."""
    found: list[Attempt] = []
    if viewer:
        mine = viewer.attempts.filter(seed=attempt.seed, deal=attempt.deal, seq__gt=0)
        found += mine.select_related("player", "challenge").order_by("-started_at")[:_RIVALS]
    if attempt.challenge:
        best = Board(attempt.challenge, Ranking.MOVES).sheet(None, _RIVALS).rows
        found += [row.attempt for row in best]
    others = [each for each in dict.fromkeys(found) if each != attempt]
    views = access.views_of(viewer, others, is_shown=False)
    return [view.attempt for view in views if view.sight >= access.Sight.HISTORY]
