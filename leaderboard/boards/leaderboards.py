"""A challenge's leaderboards: one by moves, and one by time."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.analysis import pars
from games.engine import Ranking, Status
from games.lib.errors import InvalidError
from games.models import Attempt, Challenge
from games.players.models import Player
from leaderboard.ranking.cohorts import EVERYONE, Cohort
from leaderboard.ranking.ranked_list import PODIUM, RankedList

from . import tallies
from .outline import own_result
from .small_fields import SmallField


@dataclass(frozen=True)
class Row:
    rank: int
    attempt: Attempt
    over_par: int | None
    perfect: bool


@dataclass(frozen=True)
class LeaderboardPage:
    """One page of a leaderboard."""

    rows: list[Row]
    next: str | None
    previous: str | None
    """None on the first page, and "" on the second."""

    @property
    def podium(self) -> list[Row]:
        """The first page starts with up to three winners."""
        leaders = self.rows[:PODIUM] if self.previous is None else []
        return [row for row in leaders if row.attempt.status == Status.WON]


class Leaderboard(RankedList[Attempt]):
    def __init__(self, challenge: Challenge, by: Ranking, cohort: Cohort = EVERYONE) -> None:
        if by not in challenge.policy.rankings:
            raise InvalidError("no_such_board", _("Golf has only the board of the fewest moves."))
        super().__init__(cohort.results_in(challenge).select_related("player"), f"{by}_order")
        self.par = pars.par_of(challenge)
        self._challenge, self._by, self._cohort = challenge, by, cohort

    def rows_page(self, cursor: str | None, limit: int) -> LeaderboardPage:
        if self._cohort.club and self._small_field and not cursor:
            leaders = [player for _order, player in self._small_field.leaders(self._by, limit + 1)]
            results = self._cohort.results_in(self._challenge, leaders).select_related("player")
            page = RankedList(results, f"{self._by}_order").page(None, limit)
        else:
            page = self.page(cursor, limit)
        return LeaderboardPage([self._row(*each) for each in page.rows], page.next, page.previous)

    def row_of(self, player: Player | None) -> Row | None:
        ranked = self.ranked_row_of(player)
        return self._row(*ranked) if ranked else None

    def ranked_row_of(self, player: Player | None) -> tuple[int, Attempt] | None:
        """With a club, the player must be one of its members."""
        own = own_result(self._challenge, self._cohort, player)
        return (self.rank(own), own) if own else None

    def size(self) -> int:
        field = self._small_field
        return tallies.size(self._challenge) if field is None else len(field)

    @cached_property
    def _small_field(self) -> SmallField | None:
        """None if the tallies answer. They cover all the people, annulled or not."""
        is_tallied = self._cohort == EVERYONE and not self._challenge.annulled
        return None if is_tallied else SmallField(self._challenge, self._cohort)

    def _row(self, rank: int, attempt: Attempt) -> Row:
        return Row(rank, attempt, self.par.over_par(attempt), self.par.is_perfect(attempt))

    def _count_before(self, order: int) -> int:
        if self._small_field is None:
            return tallies.count_before(self._challenge, self._by, order)
        return self._small_field.count_before(self._by, order)
