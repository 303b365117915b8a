"""The bars of the result screen's histogram of how many moves everyone took."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from games.engine import Status
from games.models import Attempt, Challenge

from . import tallies

WIDTH, HEIGHT = 160, 68
_MAX_BARS = 8
_NO_WIN = -1


@dataclass(frozen=True)
class Bar:
    label: str
    """The fewest moves that it holds. Empty for those who did not win."""
    count: int
    is_yours: bool
    x: int
    width: int
    height: int

    @property
    def y(self) -> int:
        return HEIGHT - self.height

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


def histogram(challenge: Challenge, yours: Attempt) -> list[Bar]:
    tallied = tallies.by_moves(challenge)
    counts = Counter({_NO_WIN if moves is None else moves: n for moves, n in tallied.items()})
    wins = sorted(moves for moves in counts if moves != _NO_WIN)

    starts = []
    if wins:  # The slowest twentieth shares the last bar, so that it does not squash the rest.
        so_far = list(accumulate(counts[moves] for moves in wins))
        span = wins[bisect_right(so_far, (so_far[-1] - 1) * 19 // 20)] - wins[0] + 1
        starts = list(range(wins[0], wins[0] + span, ceil(span / _MAX_BARS)))
        starts += [wins[0] + span] if wins[-1] >= wins[0] + span else []
    starts += [_NO_WIN] if counts[_NO_WIN] else []

    def bar_of(moves: int) -> int:
        return max((start for start in starts if start <= moves), default=_NO_WIN)

    heights: Counter[int] = Counter()
    for moves, count in counts.items():
        heights[bar_of(moves)] += count
    own = bar_of(yours.moves if yours.status == Status.WON else _NO_WIN)
    step, tallest = min(WIDTH // max(len(starts), 1), 32), max(heights.values(), default=1)
    left = (WIDTH - step * len(starts)) // 2
    return [
        Bar(
            "" if start == _NO_WIN else str(start),
            heights[start],
            start == own,
            x=left + index * step + 1,
            width=step - 2,
            height=max(1, (HEIGHT - 14) * heights[start] // tallest),
        )
        for index, start in enumerate(starts)
    ]
