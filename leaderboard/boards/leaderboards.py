"""A challenge's leaderboards: one by moves, and one by time."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.analysis import pars
from games.engine import Ranking, Status
from games.lib.errors import InvalidError
from games.models import Attempt, Challenge
from games.players.models import Player
from leaderboard.ranking.cohorts import EVERYONE, Cohort
from leaderboard.ranking.ranked_list import PODIUM, RankedList

from . import tallies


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
        results = Attempt.objects.on_the_boards(challenge).select_related("player")
        super().__init__(cohort.narrow(results), f"{by}_order")
        self.par = pars.par_of(challenge)
        self._challenge, self._by = challenge, by
        # Tallies cover people only, annulled or not. Other cohorts are small enough to count.
        self._is_tallied = cohort == EVERYONE and not challenge.annulled

    def rows_page(self, cursor: str | None, limit: int) -> LeaderboardPage:
        page = self.page(cursor, limit)
        return LeaderboardPage([self._row(*each) for each in page.rows], page.next, page.previous)

    def row_of(self, player: Player | None) -> Row | None:
        ranked = self.ranked_row_of(player)
        return self._row(*ranked) if ranked else None

    def ranked_row_of(self, player: Player | None) -> tuple[int, Attempt] | None:
        if player is None or not self._is_tallied:
            return super().ranked_row_of(player)
        # Filter in Python. With the leaderboard's conditions in SQL, SQLite scans its whole index.
        own = self._challenge.attempts.filter(player=player)
        found = (each for each in own if each.is_on_the_boards and not each.by_bot)
        return next(((self.rank(each), each) for each in found), None)

    def size(self) -> int:
        return tallies.size(self._challenge) if self._is_tallied else super().size()

    def _row(self, rank: int, attempt: Attempt) -> Row:
        return Row(rank, attempt, self.par.over_par(attempt), self.par.is_perfect(attempt))

    def _count_before(self, order: int) -> int:
        if self._is_tallied:
            return tallies.count_before(self._challenge, self._by, order)
        return super()._count_before(order)
