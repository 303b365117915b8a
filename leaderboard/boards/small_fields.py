"""The results of a club or of the bots. They are few enough to read whole and rank in Python."""

from bisect import bisect_left
from typing import Any

from django.db.models import Count, QuerySet, Sum

from games.engine import Ranking
from games.lib import cache
from games.lib.prepared import prepared
from games.models import Challenge
from games.players.models import Membership
from leaderboard.ranking.cohorts import Cohort

from . import tallies


class SmallField:
    def __init__(self, challenge: Challenge, cohort: Cohort) -> None:
        def read() -> dict[Ranking, list[tuple[int, int]]]:
            columns = ("player", *(f"{by}_order" for by in Ranking))
            rows = list(cohort.results_in(challenge).values_list(*columns))
            return {by: sorted((x[n], x[0]) for x in rows) for n, by in enumerate(Ranking, 1)}

        if cohort.club and not cohort.bots and not challenge.annulled:
            # A ruling or a merge changes the challenge's revision.
            members = _members_in_brief.first(cohort.club.pk)
            version = (members, challenge.revision, tallies.fingerprint(challenge))
            key = cache.club_results_key(challenge.pk, cohort.club.pk)
            self._results = cache.get_or_set(key, read, version=version)
        else:
            self._results = read()

    def __len__(self) -> int:
        return len(self._results[Ranking.MOVES])

    def count_before(self, by: Ranking, order: int) -> int:
        return bisect_left(self._results[by], (order,))

    def leaders(self, by: Ranking, count: int) -> list[tuple[int, int]]:
        """The order and the player of the best results, and of all that tie with the last one."""
        best = self._results[by][:count]
        return self._results[by][: self.count_before(by, best[-1][0] + 1)] if best else []


@prepared
def _members_in_brief(club_id: str) -> QuerySet[Membership, Any]:
    members = Membership.objects.filter(club=club_id).values("club")
    return members.annotate(size=Count("*"), sum=Sum("player")).values_list("size", "sum")
