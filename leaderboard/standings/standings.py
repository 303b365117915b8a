"""Points for each daily, and their totals by week, by month and for all time."""

from datetime import date, timedelta
from enum import StrEnum

from django.db import transaction

from games.lib.bulk import upsert
from games.models import Challenge
from leaderboard.models import Score, Total
from leaderboard.ranking.cohorts import EVERYONE, Cohort
from leaderboard.ranking.placings import Placing, differences
from leaderboard.ranking.ranked_list import RankedList

POINTS_PER_WIN = 20
POINTS_PER_BOARD = 40
POINTS_FOR_PROGRESS = 16
"""A game without a win earns these in proportion to the cards that were in order."""


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"

    def key(self, day: date) -> str:
        if self is Period.WEEK:
            return "{}-W{:02}".format(*day.isocalendar())
        return f"{day:%Y-%m}" if self is Period.MONTH else "all"

    def span(self, day: date) -> tuple[date, date] | None:
        """The first and the last day of the week or month that holds this one."""
        if self is Period.WEEK:
            monday = day - timedelta(days=day.weekday())
            return monday, monday + timedelta(days=6)
        first = day.replace(day=1)
        following = (first + timedelta(days=31)).replace(day=1)
        return (first, following - timedelta(days=1)) if self is Period.MONTH else None


def table(game: str, period: Period, day: date, cohort: Cohort = EVERYONE) -> RankedList[Total]:
    totals = Total.objects.filter(game=game, period=period.key(day)).select_related("player")
    return RankedList(cohort.narrow(totals), "points", descending=True)


def points_for(placing: Placing, size: int, cards: int) -> int:
    """Points depend on the share of players beaten, so a day is worth the same on any site."""
    if not placing.has_won:
        return POINTS_FOR_PROGRESS * placing.progress // cards
    ranks = (placing.moves_rank, placing.time_rank)
    return POINTS_PER_WIN + sum(-(-POINTS_PER_BOARD * (size - rank + 1) // size) for rank in ranks)


def score(daily: Challenge, fields: list[list[Placing]]) -> None:
    """Bring a daily's scores, and the totals that they are part of, in line with its results."""
    cards = daily.rules.cards
    due = {each.player: points_for(each, len(field), cards) for field in fields for each in field}
    bots = {each.player for field in fields for each in field if each.by_bot}
    scores = Score.objects.filter(challenge=daily)
    stored = dict(scores.values_list("player", "points"))
    for players in differences(due, stored):
        gains = [
            (key, key in bots, due.get(key, 0) - stored.get(key, 0), (key in due) - (key in stored))
            for key in players
        ]
        gone = [key for key in players if key not in due]
        with transaction.atomic():
            rows = ((key, due[key]) for key in players if key in due)
            where = {"challenge": daily.pk}
            upsert(Score, where, ("player", "points"), rows, unique=("challenge", "player"))
            _add_to_totals(daily, gains)
            if gone:
                scores.filter(player__in=gone).delete()
                Total.objects.filter(player__in=gone, game=daily.game, days=0).delete()


def _add_to_totals(daily: Challenge, gains: list[tuple[int, bool, int, int]]) -> None:
    assert daily.day
    for period in Period:
        upsert(
            Total,
            {"game": daily.game, "period": period.key(daily.day)},
            ("player", "by_bot", "points", "days"),
            gains,
            unique=("player", "game", "period"),
            add_to=("points", "days"),
        )
