"""Beam search: follow the most promising boards, move by move, and drop the rest.

A beam that drops nothing is a breadth-first search, and so finds the shortest solution. Otherwise,
the fewest moves that any dropped board could need is a lower bound on the solution's length.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import candidates
from .candidates import MAX_SCORE, MAX_WIDTH, NEVER
from .clock import Clock
from .jit import Bytes, empty_table
from .method import Method
from .packing import ROW, hashes_of

MAX_DEPTH = 250
_SEEN_PER_BOARD = 16
_SPARE_CANDIDATES = 4096
_NARROWEST = 64

_Trail: TypeAlias = list[tuple[NDArray[np.int32], NDArray[np.int16]]]
"""For each layer, each board's parent in the layer before, and the move from it."""


@dataclass(frozen=True)
class Sweep:
    """What one beam found out."""

    shifts: list[int] | None
    """The moves of the solution that it found, each packed by `packing.shift_of`."""
    bound: int
    """No solution from the boards that it started with is shorter than this."""


def widest(method: Method, memory: int) -> int:
    """The greatest width that keeps within this many bytes."""
    layers, found, tables = 2 * (ROW + 8), 28 * method.branching, 16 * (_SEEN_PER_BOARD + 1)
    return max(1, min(memory // (layers + found + tables + 6 * MAX_DEPTH), MAX_WIDTH))


def sweep(
    method: Method,
    roots: Bytes,
    width: int,
    *,
    clock: Clock,
    salt: int,
    to_beat: Callable[[], int],
    time_left: Callable[[], float],
    may_narrow: bool = True,
) -> Sweep:
    """Look for a solution shorter than `to_beat()`, which other threads may lower meanwhile.

    If `may_narrow`, the beam narrows when it would not otherwise finish in time.
    """
    boards, hashes = roots, np.array([hashes_of(root)[0] for root in roots])
    room = width * method.branching + _SPARE_CANDIDATES
    found, order = np.empty((room, 3), np.int64), np.empty(room, np.int32)
    seen = empty_table(1 << max(width * _SEEN_PER_BOARD, 1 << 14).bit_length())
    crowds = np.empty(1 << width.bit_length(), np.int64)
    starts, scratch = np.empty(MAX_SCORE + 2, np.int64), np.zeros(ROW, np.uint8)
    trail: _Trail = []
    bound, affordable, work, started = NEVER, width, 0, clock.now()

    for depth in range(1, MAX_DEPTH + 1):
        if time_left() <= 0:
            return Sweep(None, min(bound, depth))
        limit = to_beat()
        done, count = method.expand(boards, hashes, limit - depth - 1, salt, scratch, found)
        clock.count(len(boards))
        if done < len(boards):
            bound = min(bound, depth)
        is_won = candidates.sort(found[:count], starts, order)
        size = min(width, affordable, count)
        if method.crowding and count > size:
            candidates.spread(found[:count], order, crowds, method.crowding)
            candidates.sort(found[:count], starts, order)
        after, hashes = np.empty((size, ROW), np.uint8), np.empty(size, np.int64)
        trail.append((np.empty(size, np.int32), np.empty(size, np.int16)))
        kept, leading, dropped = candidates.keep(
            found, order[:count], seen, boards, after, hashes, *trail[-1]
        )
        if is_won:
            return Sweep(_trace(trail), min(bound, depth))
        bound = min(bound, depth + dropped)
        if not kept:
            return Sweep(None, min(bound, limit))

        work += len(boards)
        if may_narrow and work > 20 * _NARROWEST:  # Until then, the time is mostly start-up.
            layers_left = min(limit - depth, method.pace * leading + 4)
            boards_a_second = work / (clock.now() - started)
            affordable = int(
                max(min(time_left() * boards_a_second / layers_left, width), _NARROWEST)
            )
        boards, hashes = after[:kept], hashes[:kept]
    return Sweep(None, min(bound, MAX_DEPTH))


def _trace(trail: _Trail) -> list[int]:
    """The moves that led to the first board of the last layer."""
    path, index = [], 0
    for parents, shifts in reversed(trail):
        path.append(int(shifts[index]))
        index = parents[index]
    return path[::-1]
