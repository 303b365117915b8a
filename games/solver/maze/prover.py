"""Proving Maze's shortest solution: rule out each length in turn, in all 24 orders of the suits."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import TypeAlias

import numpy as np

from ..beam import MAX_DEPTH
from ..jit import Bytes, Words, kernel
from ..packing import ROW, hashes_of
from . import relaxed, walk
from .board import survey

_STEPS_A_TURN = 4000
_UNSHARED_WASTE = 2

_Turns: TypeAlias = Iterator[list[int] | None]
"""One thread's search. It yields None at each pause, and ends if there is no solution."""


@kernel
def _survey(board: Bytes, places: Bytes) -> tuple[int, int, int, int]:
    return survey(board, places)


def needed_from(root: Bytes) -> int:
    return _survey(root, np.empty(ROW, np.uint8))[3]


class MazeProver:
    def __init__(self, roots: Bytes, threads: int, memory: int) -> None:
        self.bound = min(map(needed_from, roots))
        self._roots = roots
        self._threads = threads
        words = np.zeros(max(memory // 8, 2 * walk.BUCKET), np.int64)
        self._table = words[-words.ctypes.data % 64 // 8 :]  # A bucket is one cache line.
        self._walks: list[_Turns] = []

    def work(self, pool: Executor, should_pause: Callable[[], bool]) -> list[int] | None:
        self._walks = self._walks or [
            _walk(self._roots, self.bound, self._table, thread) for thread in range(self._threads)
        ]
        solutions: list[list[int]] = []

        def resume(turns: _Turns) -> bool:
            for solution in turns:
                if solution is not None:
                    solutions.append(solution)
                if solutions or should_pause():
                    return False
            return True

        # A length is ruled out only when every thread has finished the boards that it claimed.
        finished = list(pool.map(resume, self._walks))
        if all(finished):
            self.bound += 1
            self._walks = []
        return solutions[0] if solutions else None


def _walk(roots: Bytes, length: int, table: Words, thread: int) -> _Turns:
    stack = np.zeros((MAX_DEPTH + 1, walk.COLUMNS), np.int64)
    work = np.zeros(relaxed.WORKSPACE, np.int64)
    lifts, salt = relaxed.MOST_LIFTS, (thread + 1) << 32
    for root in roots:
        board, places = root.copy(), np.zeros(ROW, np.uint8)
        gaps, home, cycled, needed = _survey(board, places)
        budget = length - needed
        if budget < 0:
            continue
        stack[0, : walk.END] = gaps, home, cycled, budget, *hashes_of(root), 0, walk.UNLISTED
        own_above = max(budget - _UNSHARED_WASTE - 1, lifts)
        outcome, depth = walk.PAUSED, 0
        while outcome == walk.PAUSED:
            outcome, depth = walk.walk(
                board, places, stack, depth, table, work, lifts, own_above, salt, _STEPS_A_TURN
            )
            yield stack[1 : depth + 1, walk.SHIFT].tolist() if outcome == walk.SOLVED else None
