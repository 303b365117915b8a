"""Who is ranked against whom: people or bots, on the whole site or within a club."""

from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Model, QuerySet

from games.clubs import clubs
from games.players.models import Club, Player

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Cohort:
    club: Club | None = None
    bots: bool = False

    @classmethod
    def chosen_by(cls, viewer: Player | None, club_id: str | None, bots: bool) -> "Cohort":
        return cls(clubs.club_of_member(viewer, club_id), bots)

    def narrow(self, rows: QuerySet[M]) -> QuerySet[M]:
        """Filter rows to this cohort. Their model needs `player` and `by_bot` fields."""
        rows = rows.filter(by_bot=self.bots)
        return rows.filter(player__in=self.club.memberships.values("player")) if self.club else rows


EVERYONE = Cohort()
