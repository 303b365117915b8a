"""The points of the profile's chart of a rating over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from leaderboard.models import RatingChange

from .ratings import START

_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 314, 8, 92
_MAX_POINTS = 200
_STEP = 50


@dataclass(frozen=True)
class Chart:
    """Games are spaced evenly, from the rating that everyone starts with."""

    provisional: str
    established: str
    last: tuple[int, int]
    levels: list[tuple[int, int]]
    """The lowest and the highest rating on the scale, each with its height."""
    since: datetime


def chart(changes: Sequence[RatingChange]) -> Chart:
    values = [START, *(each.value for each in changes)]
    low, high = min(values) // _STEP * _STEP, (max(values) // _STEP + 1) * _STEP

    def height(value: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low))

    def point(index: int) -> tuple[int, int]:
        return round(_LEFT + (_RIGHT - _LEFT) * index / len(changes)), height(values[index])

    def line(first: int, last: int) -> str:
        indexes = [*range(first, last, 1 + len(values) // _MAX_POINTS), last]
        return " ".join("{},{}".format(*point(index)) for index in indexes)

    turn = min(sum(each.is_provisional for each in changes) + 1, len(changes))
    levels = [(value, height(value)) for value in (low, high)]
    end = len(changes)
    return Chart(line(0, turn), line(turn, end), point(end), levels, changes[0].at)
