"""Proving the shortest solution on a ring: rule out each length in turn, in all orders of suits."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import TypeAlias

import numpy as np

from ..beam import MAX_DEPTH
from ..jit import Bytes, Words, empty_table, kernel
from ..packing import ROW, hashes_of
from . import relaxed, walk
from .board import Rules, survey

_STEPS_A_TURN = 4000
_UNSHARED_WASTE = 2

_Turns: TypeAlias = Iterator[list[int] | None]
"""One thread's search. It yields None at each pause, and ends if there is no solution."""


@kernel
def _survey(rules: Rules, board: Bytes, places: Bytes) -> tuple[int, int, int, int]:
    return survey(rules, board, places)


def needed_from(rules: Rules, root: Bytes) -> int:
    return _survey(rules, root, np.empty(ROW, np.uint8))[3]


class MazeProver:
    def __init__(self, rules: Rules, roots: Bytes, threads: int, memory: int) -> None:
        self.bound = min(needed_from(rules, root) for root in roots)
        self._rules, self._roots = rules, roots
        self._threads = threads
        self._table = empty_table(max(memory // 8, walk.BUCKET))
        self._walks: list[_Turns] = []

    def work(self, pool: Executor, should_pause: Callable[[], bool]) -> list[int] | None:
        self._walks = self._walks or [
            _walk(self._rules, self._roots, self.bound, self._table, thread)
            for thread in range(self._threads)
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


def _walk(rules: Rules, roots: Bytes, length: int, table: Words, thread: int) -> _Turns:
    stack = np.zeros((MAX_DEPTH + 1, walk.MOVES + rules.most_moves), np.int64)
    work = np.zeros(relaxed.WORKSPACE, np.int64)
    lifts, salt = relaxed.MOST_LIFTS, (thread + 1) << 32
    for root in roots:
        board, places = root.copy(), np.zeros(ROW, np.uint8)
        gaps, home, cycled, needed = _survey(rules, board, places)
        budget = length - needed
        if budget < 0:
            continue
        stack[0, : walk.END] = gaps, home, cycled, budget, *hashes_of(root), 0, walk.UNLISTED
        own_above = max(budget - _UNSHARED_WASTE - 1, lifts)
        outcome, depth = walk.PAUSED, 0
        while outcome == walk.PAUSED:
            outcome, depth = walk.walk(
                rules,
                board,
                places,
                stack,
                depth,
                table,
                work,
                lifts,
                own_above,
                salt,
                _STEPS_A_TURN,
            )
            yield stack[1 : depth + 1, walk.SHIFT].tolist() if outcome == walk.SOLVED else None
