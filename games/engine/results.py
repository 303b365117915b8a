"""How results are ranked on the two leaderboards, and the outcomes of a solver's search."""

from collections.abc import Sequence
from enum import StrEnum

from .position import Status

_MOVE_BITS = 22
_TIME_BITS = 40
_NO_PROGRESS = (1 << _TIME_BITS) + 48
"""A result without a win counts down from here, by its progress. Stored orders depend on it."""
_MAX_TIME_MS = (1 << _TIME_BITS) - (1 << 30)
"""34 years. The margin keeps every win below the loss with the most progress."""


class Ranking(StrEnum):
    MOVES = "moves"
    TIME = "time"


class Outcome(StrEnum):
    """What is known about winning a board without a redeal."""

    SOLVED = "solved"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"

    @classmethod
    def of(cls, *, solved: bool, unwinnable: bool) -> "Outcome":
        return cls.SOLVED if solved else cls.UNWINNABLE if unwinnable else cls.UNKNOWN


def result_order(by: Ranking, *, status: Status, moves: int, time_ms: int, progress: int) -> int:
    """A number that is lower for a better result, and equal for results that share a rank.

    Winners come first, by moves then time or by time then moves. The rest follow by progress,
    then moves. The keys are packed into 63 bits, so that one index can sort and count results.
    """
    moves = min(moves, (1 << _MOVE_BITS) - 1)
    time_ms = min(time_ms, _MAX_TIME_MS)
    if status != Status.WON:
        return (_NO_PROGRESS - progress) << _MOVE_BITS | moves
    if by == Ranking.MOVES:
        return moves << _TIME_BITS | time_ms
    return time_ms << _MOVE_BITS | moves


NO_SHOW_ORDER = result_order(
    Ranking.MOVES, status=Status.RESIGNED, moves=1 << _MOVE_BITS, time_ms=0, progress=0
)
"""The order of a racer who made no move, on either board. No game that was played is worse."""


def ranks(orders: Sequence[int]) -> list[int]:
    """Return the rank of each of these `result_order` values.

    Equal values share a rank: 1, 1, 3.
    """
    first: dict[int, int] = {}
    for place, order in enumerate(sorted(orders), start=1):
        first.setdefault(order, place)
    return [first[order] for order in orders]
