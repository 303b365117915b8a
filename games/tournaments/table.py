"""Reading a tournament's table: by the last stage reached, and then by that stage's points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery

from games import engine
from games.lib.paging import Pager
from games.lib.prepared import prepared
from games.models import Entry, Round, Tournament
from games.models.tournament import table_order
from games.players.models import Player

from .state import TournamentState

_PLAYER = [f"player__{name}" for name in ("username", "is_bot", "is_deleted")]
_COLUMNS = ("tournament", "status", "stage", "scores", "points", "wins", "order", *_PLAYER)
_NOTHING = table_order(1)
"""The order of an entrant who has no points in the first stage."""


class Column(NamedTuple):
    """What the table needs to know of a round."""

    key: str
    stage: int
    settled: bool


@dataclass(frozen=True)
class Row:
    rank: int
    entry: Entry
    rounds: list[int | None]
    """The points of every round. None where the player was not in it, or could still play it."""


@dataclass(frozen=True)
class TablePage:
    rows: list[Row]
    next: str | None
    previous: str | None
    """None on the first page, and "" on the second."""


def _entries_of(tournament_id: str) -> QuerySet[Entry]:
    entries = Entry.objects.in_the_table().filter(tournament=tournament_id)
    return entries.select_related("player").only(*_COLUMNS)


@prepared
def _entry(tournament_id: str, player_id: int) -> QuerySet[Entry]:
    return (
        Entry.objects.in_the_table()
        .filter(tournament=tournament_id, player=player_id)
        .select_related("player")
    )


@prepared
def _count_before(tournament_id: str, order: int) -> QuerySet[Entry, int]:
    better = Entry.objects.in_the_table().filter(tournament=tournament_id, order__lt=order)
    return better.values("tournament").annotate(count=Count("*")).values_list("count", flat=True)


@prepared
def _columns(tournament_id: str) -> QuerySet[Round, tuple[int, int, bool]]:
    rounds = Round.objects.filter(tournament=tournament_id)
    return rounds.values_list("pk", "stage__number", "settled")


class Table:
    def __init__(self, state: TournamentState) -> None:
        self._key = state.tournament.pk

    @cached_property
    def _entries(self) -> QuerySet[Entry]:
        return _entries_of(self._key)

    @cached_property
    def _pager(self) -> Pager[Entry]:
        return Pager(self._entries, "order", "id")

    @cached_property
    def columns(self) -> list[Column]:
        return [Column(str(key), stage, settled) for key, stage, settled in _columns(self._key)]

    def page(self, cursor: str | None, limit: int) -> TablePage:
        page = self._pager.page(cursor, limit)
        if not page.items:
            return TablePage([], None, "" if cursor else None)
        first = page.items[0]
        ranks = engine.ranks([each.order for each in page.items])
        if not cursor:
            return TablePage(self._rows(ranks, page.items), page.next, None)
        # The first row's tie may have begun on an earlier page, so places count from its end.
        top, above = self._rank(first.order), self._rank(first.order + 1) - 1 - ranks.count(1)
        ranks = [top if rank == 1 else above + rank for rank in ranks]
        previous = self._pager.previous(first, limit)
        return TablePage(self._rows(ranks, page.items), page.next, previous)

    def all_rows(self) -> Iterator[Row]:
        rank, order = 0, None
        for place, entry in enumerate(self._entries.order_by("order", "id").iterator(), start=1):
            if entry.order != order:
                rank, order = place, entry.order
            yield self._row(rank, entry)

    def row_of(self, player: Player | None) -> Row | None:
        own = _entry(self._key, player.pk) if player else []
        return next((self._row(self._rank(each.order), each) for each in own), None)

    def at_place(self, place: int) -> Entry | None:
        """The entry in this row of the table, counting from 1."""
        return next(iter(self._entries.order_by("order", "id")[place - 1 : place]), None)

    def podium(self) -> list[Row]:
        """Those ranked third or better, less anyone who never scored. Rank 1 is the champion."""
        third = self.at_place(3)
        last = min(third.order, _NOTHING - 1) if third else _NOTHING - 1
        entries = list(self._entries.filter(order__lte=last).order_by("order", "id"))
        return self._rows(engine.ranks([each.order for each in entries]), entries)

    def size(self) -> int:
        return self._entries.count()

    def _rank(self, order: int) -> int:
        return (_count_before.first(self._key, order) or 0) + 1

    def _rows(self, ranks: Sequence[int], entries: Sequence[Entry]) -> list[Row]:
        return [self._row(rank, entry) for rank, entry in zip(ranks, entries, strict=True)]

    def _row(self, rank: int, entry: Entry) -> Row:
        scores = entry.scores
        points = [
            scores[key][0] if key in scores else 0 if settled and stage <= entry.stage else None
            for key, stage, settled in self.columns
        ]
        return Row(rank, entry, points)


def champions() -> QuerySet[Entry]:
    """The entries that are ranked first in a tournament that was played to its end."""
    entries = Entry.objects.in_the_table()
    best = entries.filter(tournament=OuterRef("tournament")).order_by("order").values("order")
    over = entries.filter(tournament__cancelled=False, tournament__ended_at__isnull=False)
    return over.filter(order=Subquery(best[:1]), order__lt=_NOTHING)


def titles_of(player: Player) -> list[Tournament]:
    """The public tournaments that this player has won, the latest first."""
    won = champions().filter(player=player, tournament__club=None).select_related("tournament")
    return [each.tournament for each in won.order_by("-tournament__ended_at")]
