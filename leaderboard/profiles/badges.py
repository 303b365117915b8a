"""A month's badge, which a player earns by winning dailies on enough of its days."""

from calendar import monthrange
from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.challenges import streaks
from games.players.models import Player

BRONZE_DAYS, SILVER_DAYS = 5, 15


class Level(NamedTuple):
    name: str
    title: str
    days: int


@dataclass(frozen=True)
class Month:
    first: date
    won: int = 0
    """The days on which the player won a daily, as a streak counts them."""
    excused: int = 0
    """The other days that had an annulled daily. Gold does not need them."""

    @property
    def levels(self) -> list[Level]:
        every_day = monthrange(self.first.year, self.first.month)[1] - self.excused
        return [
            Level("bronze", _("Bronze"), BRONZE_DAYS),
            Level("silver", _("Silver"), SILVER_DAYS),
            Level("gold", _("Gold"), max(every_day, SILVER_DAYS + 1)),
        ]

    @property
    def badge(self) -> Level | None:
        return next((level for level in reversed(self.levels) if self.won >= level.days), None)


def months_of(player: Player | None) -> dict[date, Month]:
    """The months in which the player won a daily, by their first days, the latest first."""
    days = streaks.days_won(player) if player else set()
    if not days:
        return {}
    won = Counter(day.replace(day=1) for day in days)
    excused = Counter(day.replace(day=1) for day in streaks.excused_days() - days)
    return {first: Month(first, won[first], excused[first]) for first in sorted(won, reverse=True)}
