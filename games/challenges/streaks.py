"""Streaks: the days in a row on which a player won a daily, in a ranked attempt."""

from datetime import date, timedelta
from typing import NamedTuple

from games.engine import Status
from games.models import Challenge, policy_is
from games.models.attempt import COUNTED
from games.players.models import Player

from . import dailies


class Streak(NamedTuple):
    current: int = 0
    """It lasts through today, even if today's dailies have yet to be won."""
    best: int = 0
    includes_today: bool = False


def days_won(player: Player) -> set[date]:
    """A win counts for its challenge's day, even if that was annulled. So does a repair."""
    wins = player.attempts.filter(
        COUNTED, policy_is("challenge", earns_points=True), status=Status.WON
    )
    days = (*wins.values_list("challenge__day"), *player.repairs.values_list("day"))
    return {day for (day,) in days if day}


def excused_days() -> set[date]:
    """A day with an annulled daily breaks nobody's streak."""
    annulled = Challenge.objects.with_policy(earns_points=True).filter(annulled=True)
    return {day for day in annulled.values_list("day", flat=True) if day}


def streak_of(player: Player | None) -> Streak:
    won = days_won(player) if player else set()
    if not won:
        return Streak()
    today, run, best, last = dailies.today(), 0, 0, date.min
    for day in sorted(won | {each for each in excused_days() if each <= today}):
        run = (run if day - last == timedelta(days=1) else 0) + (day in won)
        best, last = max(best, run), day
    return Streak(run if (today - last).days <= 1 else 0, best, max(won) >= today)
