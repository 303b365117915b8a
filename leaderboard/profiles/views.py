"""The calendar of dailies, and a player's profile."""

from calendar import Calendar
from collections import defaultdict
from datetime import date, timedelta

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.analysis import pars
from games.challenges import dailies
from games.challenges.streaks import streak_of
from games.engine import GAMES, Status
from games.lib.errors import NotFoundError
from games.lib.paging import Pager
from games.models import Attempt, Challenge
from games.play.participation import participations_of
from games.players.identity import current_player, get_player

from .statistics import public_results, statistics_of

RESULTS_PER_PAGE = 30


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
    shown = sorted(
        opened.filter(day__gte=first, day__lt=later), key=lambda x: [*GAMES].index(x.game)
    )
    by_day = defaultdict(list)
    for daily, participation in zip(shown, participations_of(player, shown), strict=True):
        attempt = participation.ranked_attempt
        by_day[daily.day].append((daily, attempt, _mark_of(attempt)))

    weeks = Calendar().monthdatescalendar(year, month)
    oldest = opened.aggregate(day=Min("day"))["day"] or today
    context = {
        "month": first,
        "today": today,
        "games": dict.fromkeys(daily.rules for daily in shown),
        "weekdays": weeks[0],
        "weeks": [[(day, by_day[day]) for day in week] for week in weeks],
        "earlier": first - timedelta(days=1) if oldest < first else None,
        "later": later if later <= today else None,
        "streak": streak_of(player),
    }
    return render(request, "leaderboard/profiles/calendar.html", context)


@require_safe
@never_cache
def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_player(player_id)
    ranked = public_results(player).select_related("challenge")
    pager = Pager(ranked, "started_at", "id", descending=True)
    page = pager.page(request.GET.get("cursor"), RESULTS_PER_PAGE)
    judged = zip(page.items, pars.pars_of(page.items), strict=True)
    context = {
        "player": player,
        "streak": streak_of(player),
        "statistics": statistics_of(player),
        "history": [(each, par.over_par(each), par.is_perfect(each)) for each, par in judged],
        "next": page.next,
    }
    return render(request, "leaderboard/profiles/profile.html", context)


def _mark_of(attempt: Attempt | None) -> str:
    """The class of a daily's mark in the calendar. A void win is only a game that was played."""
    if attempt is None:
        return ""
    if attempt.is_playing:
        return "under-way"
    if attempt.public_ruling == "held":
        return "held"
    return "won" if attempt.status == Status.WON and not attempt.is_held_or_void else "played"
