"""The archive: a month's calendar of dailies, and the list of all other challenges."""

from calendar import Calendar
from collections import defaultdict
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges import dailies
from games.engine import GAMES
from games.lib.errors import NotFoundError
from games.lib.paging import Pager
from games.models import Challenge, Phase
from games.play.participation import Participation, participations_of
from games.players.identity import current_player
from games.players.models import Player
from leaderboard.home.listings import listings_of
from leaderboard.profiles.badges import Month, months_of

CHALLENGES_PER_PAGE = 10
_MARKS = {
    "won": gettext_lazy("Won"),
    "held": gettext_lazy("Held for review"),
    "under-way": gettext_lazy("Under way"),
    "played": gettext_lazy("Played"),
}


class Day(NamedTuple):
    date: date
    dailies: list[tuple[Challenge, Participation]]

    @property
    def fill(self) -> str:
        """The CSS class that says whether some of the day's dailies were won, or all of them."""
        wins = [participation.has_won for _daily, participation in self.dailies]
        return "" if not any(wins) else "all-won" if all(wins) else "some-won"


@require_safe
@never_cache
def archive(request: HttpRequest, year: int | None = None, month: int = 1) -> HttpResponse:
    today, player = dailies.today(), current_player(request)
    if year is None:
        year, month = today.year, today.month
    if not (1 <= month <= 12 and (2000, 1) <= (year, month) <= (today.year, today.month)):
        raise NotFoundError(_("There are no dailies in that month."))
    opened = Challenge.objects.listed().in_phase(Phase.OPEN, Phase.CLOSED, Phase.FINAL)
    pager = Pager(opened.filter(day=None), "opens_at", "id", descending=True)
    page = pager.page(request.GET.get("cursor"), CHALLENGES_PER_PAGE)
    context = {
        **_calendar(player, date(year, month, 1), today),
        "listings": listings_of(page.items, player),
        "next": page.next,
    }
    return render(request, "leaderboard/home/archive.html", context)


def _calendar(player: Player | None, first: date, today: date) -> dict[str, Any]:
    later = (first + timedelta(days=31)).replace(day=1)
    in_month = Challenge.objects.filter(day__range=(first, min(today, later - timedelta(days=1))))
    shown = sorted(in_month, key=lambda daily: (daily.rules.minutes, [*GAMES].index(daily.game)))
    by_day = defaultdict(list)
    for daily, participation in zip(shown, participations_of(player, shown), strict=True):
        by_day[daily.day].append((daily, participation))
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    marks = {participation.mark for day in by_day.values() for _daily, participation in day}
    has_earlier = Challenge.objects.filter(day__lt=first).exists()
    return {
        "month": months_of(player).get(first, Month(first)),
        "today": today,
        "games": dict.fromkeys(daily.rules for daily in shown),
        "marks": [(mark, meaning) for mark, meaning in _MARKS.items() if mark in marks],
        "weeks": [[Day(day, by_day[day]) for day in week] for week in weeks],
        "earlier": first - timedelta(days=1) if has_earlier else None,
        "later": later if later <= today else None,
    }
