"""A challenge's two boards."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.engine import Ranking
from games.errors import InvalidError
from games.models import Attempt, Challenge
from games.models.attempt import COUNTED
from games.operations import endings, pars
from games.players.models import Player

from . import tallies
from .cohorts import EVERYONE, Cohort
from .ladders import Ladder


@dataclass(frozen=True)
class Row:
    rank: int
    attempt: Attempt
    over_par: int | None
    perfect: bool


@dataclass(frozen=True)
class Sheet:
    """One page of a board."""

    rows: list[Row]
    next: str | None
    previous: str | None
    """None on the first page, and "" on the second."""


class Board(Ladder[Attempt]):
    def __init__(self, challenge: Challenge, by: Ranking, cohort: Cohort = EVERYONE) -> None:
        if by not in challenge.rankings:
            raise InvalidError("no_such_board", _("Golf has only the board of the fewest moves."))
        if challenge.is_final:
            endings.expire_overdue(Attempt.objects.filter(deadline=challenge.final_at))
        rows = cohort.narrow(results()).filter(challenge=challenge)
        super().__init__(rows.none() if challenge.annulled else rows, f"{by}_order")
        self.par = pars.par_of(challenge)
        self._challenge, self._by = challenge, by
        # The other cohorts are small enough to count.
        self._is_tallied = cohort == EVERYONE and not challenge.annulled

    def sheet(self, cursor: str | None, limit: int) -> Sheet:
        page = self.rungs(cursor, limit)
        return Sheet([self._row(*each) for each in page.rows], page.next, page.previous)

    def row_of(self, player: Player | None) -> Row | None:
        rung = self.rung_of(player)
        return self._row(*rung) if rung else None

    def rung_of(self, player: Player | None) -> tuple[int, Attempt] | None:
        if player is None or not self._is_tallied:
            return super().rung_of(player)
        # With the board's conditions in the query, SQLite walks the board's index to find it.
        own = player.attempts.filter(challenge=self._challenge)
        found = (each for each in own if each.is_counted and not each.by_bot)
        return next(((self.rank(each), each) for each in found), None)

    def size(self) -> int:
        return tallies.size(self._challenge) if self._is_tallied else super().size()

    def _row(self, rank: int, attempt: Attempt) -> Row:
        return Row(rank, attempt, self.par.over_par(attempt), self.par.is_perfect(attempt))

    def _count_before(self, order: int) -> int:
        if self._is_tallied:
            return tallies.count_before(self._challenge, self._by, order)
        return super()._count_before(order)


def results() -> QuerySet[Attempt]:
    """The ranked attempts that have ended and count, of people and of bots."""
    return Attempt.objects.filter(COUNTED).select_related("player")
