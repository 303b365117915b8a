"""A challenge's two boards."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.engine import Ranking
from games.models import Attempt, Challenge
from games.models.attempt import ON_THE_BOARDS
from games.operations import endings, pars
from games.paging import Pager
from games.players.models import Player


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
        self._key = f"{by}_order"
        self._results = results().filter(challenge=challenge)
        self._pager = Pager(self._results, self._key, "id")

    def sheet(self, cursor: str | None, limit: int) -> Sheet:
        page = self._pager.page(cursor, limit)
        if not page.items:
            return Sheet([], None, "" if cursor else None)
        first = page.items[0]
        above = self._pager.before(first).count() if cursor else 0
        rows = [self._row(self.rank(first) if cursor else 1, first)]
        for place, attempt in enumerate(page.items[1:], start=above + 2):
            is_tied = self._order(attempt) == self._order(rows[-1].attempt)
            rows.append(self._row(rows[-1].rank if is_tied else place, attempt))
        return Sheet(rows, page.next, self._pager.previous(first, limit) if above else None)

    def row_of(self, player: Player | None) -> Row | None:
        attempt = self._results.filter(player=player).first() if player else None
        return self._row(self.rank(attempt), attempt) if attempt else None

    def size(self) -> int:
        return self._results.count()

    def _row(self, rank: int, attempt: Attempt) -> Row:
        return Row(rank, attempt, self.par.over_par(attempt), self.par.is_perfect(attempt))

    def behind(self, attempt: Attempt) -> int:
        """How many results are worse."""
        return self._results.filter(**{f"{self._key}__gt": self._order(attempt)}).count()

    def rank(self, attempt: Attempt) -> int:
        return self._results.filter(**{f"{self._key}__lt": self._order(attempt)}).count() + 1

    def _order(self, attempt: Attempt) -> int:
        order: int = getattr(attempt, self._key)
        return order


def results() -> QuerySet[Attempt]:
    """The ranked attempts that have ended."""
    return Attempt.objects.filter(ON_THE_BOARDS).select_related("player")
