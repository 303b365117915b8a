"""A challenge's two boards."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.engine import Ranking
from games.models import Attempt, Challenge
from games.models.attempt import ON_THE_BOARDS
from games.operations import endings, pars
from games.paging import Pager
from games.players.models import Player

from . import tallies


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


class Board:
    def __init__(self, challenge: Challenge, by: Ranking) -> None:
        if challenge.is_final:
            endings.expire_overdue(challenge.attempts.all())
        self.par = pars.par_of(challenge)
        self._challenge, self._by = challenge, by
        self._key = f"{by}_order"
        self._results = results().filter(challenge=challenge)
        self._pager = Pager(self._results, self._key, "id")

    def sheet(self, cursor: str | None, limit: int) -> Sheet:
        page = self._pager.page(cursor, limit)
        if not page.items:
            return Sheet([], None, "" if cursor else None)
        first = page.items[0]
        rows = [self._row(self.rank(first) if cursor else 1, first)]
        # The first row's tie may have begun on an earlier page, so places count from its end.
        tied = sum(self._order(each) == self._order(first) for each in page.items)
        above = self._count_before(self._order(first) + 1) - tied if cursor else 0
        for place, attempt in enumerate(page.items[1:], start=above + 2):
            is_tied = self._order(attempt) == self._order(rows[-1].attempt)
            rows.append(self._row(rows[-1].rank if is_tied else place, attempt))
        has_previous = bool(cursor) and self._pager.before(first).exists()
        return Sheet(rows, page.next, self._pager.previous(first, limit) if has_previous else None)

    def row_of(self, player: Player | None) -> Row | None:
        # Unordered, or the planner may walk the board's index to find the first.
        mine = self._results.filter(player=player)[:1] if player else []
        return next((self._row(self.rank(attempt), attempt) for attempt in mine), None)

    def size(self) -> int:
        return tallies.size(self._challenge)

    def _row(self, rank: int, attempt: Attempt) -> Row:
        return Row(rank, attempt, self.par.over_par(attempt), self.par.is_perfect(attempt))

    def behind(self, attempt: Attempt) -> int:
        """How many results are worse."""
        return max(0, self.size() - self._count_before(self._order(attempt) + 1))

    def rank(self, attempt: Attempt) -> int:
        return self._count_before(self._order(attempt)) + 1

    def _count_before(self, order: int) -> int:
        return tallies.count_before(self._challenge, self._by, order)

    def _order(self, attempt: Attempt) -> int:
        order: int = getattr(attempt, self._key)
        return order


def results() -> QuerySet[Attempt]:
    """The ranked attempts that have ended."""
    return Attempt.objects.filter(ON_THE_BOARDS).select_related("player")
