"""The points of the profile's charts of moves over par and of time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import mean

_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 314, 8, 92
_SMOOTHED_OVER = 5


@dataclass(frozen=True)
class Trend:
    """A dot for each win, and a line through the mean of that win and the few before it."""

    average: str
    dots: list[tuple[int, int]]
    line: str
    levels: list[tuple[str, int]]
    """The labels of the lowest and the highest value, each with its height."""


def trend(values: Sequence[int], label: Callable[[float], str]) -> Trend | None:
    """The values are in the order of play. One alone makes no trend."""
    if len(values) < 2:
        return None
    low, high = min(values), max(values)

    def point(index: int, value: float) -> tuple[int, int]:
        share = (value - low) / (high - low) if high > low else 0.5
        x = _LEFT + (_RIGHT - _LEFT) * index / (len(values) - 1)
        return round(x), round(_BOTTOM - (_BOTTOM - _TOP) * share)

    means = (mean(values[max(0, end - _SMOOTHED_OVER) : end]) for end in range(1, len(values) + 1))
    return Trend(
        average=label(mean(values)),
        dots=[point(*each) for each in enumerate(values)],
        line=" ".join("{},{}".format(*point(*each)) for each in enumerate(means)),
        levels=[(label(value), point(0, value)[1]) for value in sorted({low, high})],
    )
