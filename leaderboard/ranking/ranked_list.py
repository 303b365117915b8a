"""Pages of any ranked list, in which equal rows share a rank."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet

from games import engine
from games.lib.paging import Pager
from games.players.models import Player

M = TypeVar("M", bound=Model)

PODIUM = 3
"""How many rows of a list's first page stand on its podium."""


@dataclass(frozen=True)
class RankedPage(Generic[M]):
    """One page: each row with its rank."""

    rows: list[tuple[int, M]]
    next: str | None
    previous: str | None
    """None on the first page, and "" on the second."""


class RankedList(Generic[M]):
    """Rows that each have a `player`, ranked by one integer column."""

    def __init__(self, rows: QuerySet[M], key: str, *, descending: bool = False) -> None:
        self._rows, self._key, self._sign = rows, key, -1 if descending else 1
        self._pager = Pager(rows, key, "id", descending=descending)

    def page(self, cursor: str | None, limit: int) -> RankedPage[M]:
        page = self._pager.page(cursor, limit)
        if not page.items:
            return RankedPage([], None, "" if cursor else None)
        first = page.items[0]
        ranks = engine.ranks([self._order(each) for each in page.items])
        if cursor:  # The first row's tie may have begun earlier, so places count from its end.
            top, above = self.rank(first), self._count_through(first) - ranks.count(1)
            ranks = [top if rank == 1 else above + rank for rank in ranks]
        has_previous = bool(cursor) and self._pager.before(first).exists()
        previous = self._pager.previous(first, limit) if has_previous else None
        return RankedPage(list(zip(ranks, page.items, strict=True)), page.next, previous)

    def all_rows(self, *fields: str) -> Iterator[tuple[int, M]]:
        """All rows with their ranks. Only these fields are read, and the player's label."""
        label = [f"player__{name}" for name in ("username", "is_bot", "is_deleted")]
        ordered = self._rows.only(self._key, *label, *fields).order_by(
            *(f"{'-' * (self._sign < 0)}{key}" for key in (self._key, "id"))
        )
        place = 1
        for _, tied in groupby(ordered.iterator(2000), self._order):
            rank = place
            for row in tied:
                place += 1
                yield rank, row

    def ranked_row_of(self, player: Player | None) -> tuple[int, M] | None:
        # The query has no ordering, or the planner may scan the ranking's whole index.
        mine = self._rows.filter(player=player)[:1] if player else []
        return next(((self.rank(row), row) for row in mine), None)

    def rank(self, row: M) -> int:
        return self._count_before(self._order(row)) + 1

    def behind(self, row: M) -> int:
        """How many rows are worse."""
        return max(0, self.size() - self._count_through(row))

    def size(self) -> int:
        return self._rows.count()

    def _count_through(self, row: M) -> int:
        return self._count_before(self._order(row) + 1)

    def _count_before(self, order: int) -> int:
        lookup = "lt" if self._sign > 0 else "gt"
        return self._rows.filter(**{f"{self._key}__{lookup}": self._sign * order}).count()

    def _order(self, row: M) -> int:
        """Lower is better."""
        order: int = self._sign * getattr(row, self._key)
        return order
