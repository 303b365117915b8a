"""Who is ranked against whom: people or bots, on the whole site or within a club."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Model, OuterRef, Q, QuerySet, Subquery

from games.clubs import clubs
from games.models import Attempt, Challenge
from games.models.attempt import COUNTED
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

    def results_in(
        self, challenge: Challenge, among: Collection[int] | None = None
    ) -> QuerySet[Attempt]:
        """This cohort's results in a challenge. `among` narrows a club to some of its members."""
        if self.club is None or challenge.annulled:
            return self.narrow(Attempt.objects.on_the_boards(challenge))
        # Look up each member's result. Given a join, the database may read the whole leaderboard.
        own = Attempt.objects.filter(COUNTED, challenge=challenge, player=OuterRef("player"))
        members = self.club.memberships.filter(Q() if among is None else Q(player__in=among))
        keys = members.values(result=Subquery(own.values("pk")[:1]))
        return Attempt.objects.filter(pk__in=keys, by_bot=self.bots)


EVERYONE = Cohort()
