"""Streaks: the days in a row on which a player won a daily, in a ranked attempt."""

from datetime import date, timedelta
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet, Sum

from games.lib import cache
from games.lib.prepared import prepared
from games.models import Attempt, Challenge, StreakRepair, policy_is
from games.models.attempt import COUNTED, WON
from games.players.models import Player

from . import dailies

_MANY_WINS = 100
"""Fewer wins are read about as quickly as their entry in the cache."""


class Streak(NamedTuple):
    current: int = 0
    """It lasts through today, even if today's dailies have yet to be won."""
    best: int = 0
    includes_today: bool = False


def days_won(player: Player) -> set[date]:
    """A win counts for its challenge's day, even if that was annulled. So does a repair."""
    wins, checksum = _wins_in_brief.first(player.pk) or (0, 0)
    read = partial(_days_with_a_win, player.pk)
    if wins > _MANY_WINS:
        key = cache.days_won_key(player.pk)
        days = cache.get_or_set(key, read, version=(wins, checksum), seconds=3600)
    else:
        days = read() if wins else []
    return {*days, *_repaired_days(player.pk)}


def excused_days() -> set[date]:
    """A day with an annulled daily breaks nobody's streak."""
    return set(_annulled_days())


def streak_of(player: Player | None) -> Streak:
    won = days_won(player) if player else set()
    if not won:
        return Streak()
    today, run, best, last = dailies.today(), 0, 0, date.min
    for day in sorted(won | {each for each in excused_days() if each <= today}):
        run = (run if day - last == timedelta(days=1) else 0) + (day in won)
        best, last = max(best, run), day
    return Streak(run if (today - last).days <= 1 else 0, best, max(won) >= today)


def _wins(player_id: int) -> QuerySet[Attempt]:
    # The bound on `challenge` changes no result, but it leads SQLite to the index `own_results`.
    return Attempt.objects.filter(COUNTED, WON, player=player_id, challenge__gt=0)


@prepared
def _wins_in_brief(player_id: int) -> QuerySet[Attempt, Any]:
    """How many wins there are, and a number that changes if one takes the place of another."""
    wins = _wins(player_id).values("player")
    return wins.annotate(wins=Count("*"), sum=Sum("challenge")).values_list("wins", "sum")


@prepared
def _days_with_a_win(player_id: int) -> QuerySet[Attempt, Any]:
    wins = _wins(player_id).filter(policy_is("challenge", earns_points=True))
    return wins.values_list("challenge__day", flat=True).distinct()


@prepared
def _repaired_days(player_id: int) -> QuerySet[StreakRepair, date]:
    return StreakRepair.objects.filter(player=player_id).values_list("day", flat=True)


@prepared
def _annulled_days() -> QuerySet[Challenge, Any]:
    annulled = Challenge.objects.with_policy(earns_points=True).filter(annulled=True)
    return annulled.values_list("day", flat=True)
