"""The points of the profile's chart of a rating over time."""

from collections.abc import Sequence
from dataclasses import dataclass

from leaderboard.models import RatingChange

_LEFT, _RIGHT, _TOP, _BOTTOM = 36, 314, 8, 92
_STEP = 50


@dataclass(frozen=True)
class Chart:
    """Games are spaced evenly, from the rating before the first of them."""

    provisional: str
    established: str
    last: tuple[int, int]
    levels: list[tuple[int, int]]
    """The lowest and the highest rating on the scale, each with its height."""


def chart(changes: Sequence[RatingChange], start: int) -> Chart:
    values = [start, *(each.value for each in changes)]
    low, high = min(values) // _STEP * _STEP, (max(values) // _STEP + 1) * _STEP

    def height(value: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (value - low) / (high - low))

    def point(index: int) -> tuple[int, int]:
        return round(_LEFT + (_RIGHT - _LEFT) * index / len(changes)), height(values[index])

    def line(first: int, last: int) -> str:
        return " ".join("{},{}".format(*point(index)) for index in range(first, last + 1))

    provisional = sum(each.is_provisional for each in changes)
    turn = min(provisional + 1, len(changes)) if provisional else 0
    levels = [(value, height(value)) for value in (low, high)]
    end = len(changes)
    return Chart(line(0, turn), line(turn, end), point(end), levels)
