"""Every player's ranks in one challenge. Points and ratings are both computed from these."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple, TypeVar

from django.db.models import F

from games import engine
from games.models import Attempt, Challenge

T = TypeVar("T")

_BATCH_SIZE = 500


class Placing(NamedTuple):
    player: int
    by_bot: bool
    has_won: bool
    progress: int
    moves_rank: int
    time_rank: int


def placings_of(challenge: Challenge) -> list[list[Placing]]:
    """A list for people and a list for bots, each in the order in which they started."""
    facts = ("player", "by_bot", "status", "progress", "moves_order", "time_order")
    results = Attempt.objects.on_the_boards(challenge)
    if challenge.policy.ranks_no_shows_last:
        results = results.exclude(moves=F("redeals"))
    rows = results.order_by("id").values_list(*facts)
    fields = []
    for bots in (False, True):
        field = [row for row in rows if row[1] == bots]
        by_moves, by_time = (engine.ranks([row[key] for row in field]) for key in (4, 5))
        fields.append(
            [
                Placing(player, bots, status == engine.Status.WON, progress, *ranks)
                for (player, _, status, progress, *_), *ranks in zip(
                    field, by_moves, by_time, strict=True
                )
            ]
        )
    return fields


def differences(due: Mapping[int, object], stored: Mapping[int, object]) -> Iterator[list[int]]:
    """The players for whom the two differ, in batches."""
    return batches(key for key in sorted({*due, *stored}) if due.get(key) != stored.get(key))


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Callers write each batch in its own transaction, so that moves are stored in between."""
    rest = iter(items)
    while batch := list(islice(rest, _BATCH_SIZE)):
        yield batch
