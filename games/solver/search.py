"""The anytime search: ever wider beams lower the length, while a prover raises the bound."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from itertools import count

from games import engine
from games.engine import Board, Game, Move, Outcome

from . import beam
from .candidates import NEVER
from .catalogue import METHODS
from .method import Prover
from .packing import unpack_moves
from .solution import Solution, replayed

OVERHEAD = 224 << 20
"""The memory that Python and the compiled code take, beside the tables."""
DEFAULT_MEMORY = (1 << 30) - OVERHEAD
_FIRST_WIDTH = 64
_GROWTH = 4
_PROOF_SHARE = 4
"""The prover gets this many times as long as the beams."""
_TABLE_BYTES_A_SECOND = 16 << 20
_REPORT_SECONDS = 0.1


def solve(
    game: Game,
    board: Board,
    *,
    seconds: float = 10,
    memory: int = DEFAULT_MEMORY,
    threads: int | None = None,
    known: Sequence[Move] | None = None,
    on_progress: Callable[[Solution], None] | None = None,
    stop: threading.Event | None = None,
) -> Solution:
    """Search for the shortest way to win a board without a redeal.

    It ends when the question is settled, after `seconds`, or soon after `stop` is set. Its tables
    keep within `memory` bytes. `known` is a solution to improve on. `on_progress` is called on this
    thread, several times a second. A board that the game does not have raises `NotationError`.
    """
    if not (seconds >= 0 and memory > 0 and (threads is None or threads > 0)):
        raise ValueError("seconds cannot be negative, and memory and threads must be positive.")
    board = game.parse_board(engine.format_board(board))
    if game.is_won(board):
        return Solution(Outcome.SOLVED)
    search = _Search(game, board, seconds, memory, threads or _cores(), known)
    with ThreadPoolExecutor(search.threads + 1, thread_name_prefix="solver") as pool:
        running = pool.submit(search.run, pool)
        try:
            while wait([running], _REPORT_SECONDS).not_done and not (stop and stop.is_set()):
                if on_progress:
                    on_progress(search.result())
        finally:
            search.deadline = 0
        running.result()
    return search.result()


def warm_up(*games: Game) -> None:
    """Compile the inner loops of these games, or of all, or load them from the disk's cache."""
    for game in games or engine.GAMES.values():
        _Search(game, game.deal("warm-up"), 3600, 1 << 20, 1, None).touch_every_kernel()


class _Search:
    def __init__(
        self,
        game: Game,
        board: Board,
        seconds: float,
        memory: int,
        threads: int,
        known: Sequence[Move] | None,
    ) -> None:
        self.deadline = time.monotonic() + seconds
        self.threads = threads
        self._game, self._board, self._method = game, board, METHODS[game.name]
        self._best = None if known is None else replayed(game, board, known)
        self._roots = self._method.roots(board)
        self._bounds = [1] * len(self._roots)
        self._lock = threading.Lock()
        share = memory // 2 if self._method.prover else memory
        self._widest = beam.widest(self._method, share // threads)
        self._table_bytes = int(min(share, _TABLE_BYTES_A_SECOND * threads * seconds))

    def result(self) -> Solution:
        with self._lock:
            best, bound = self._best, min(self._bounds)
        if best is not None:
            return Solution(Outcome.SOLVED, best, min(bound, len(best)))
        if bound >= NEVER:
            return Solution(Outcome.UNWINNABLE)
        return Solution(Outcome.UNKNOWN, (), bound)

    def run(self, pool: Executor) -> None:
        if self._method.prover is None:
            list(pool.map(self._sweep_on, range(self.threads)))
            return
        prover = self._method.prover(self._roots, self.threads, self._table_bytes)
        self._note(None, prover.bound)
        for turn in count():
            if self._is_over():
                return
            started = time.monotonic()
            list(pool.map(self._sweep, range(self.threads), [turn] * self.threads))
            now = time.monotonic()
            self._prove(prover, pool, now + _PROOF_SHARE * (now - started))

    def touch_every_kernel(self) -> None:
        self._sweep(0, 0)
        if self._method.prover:
            with ThreadPoolExecutor(1) as pool:
                self._method.prover(self._roots, 1, self._table_bytes).work(pool, lambda: True)

    def _sweep_on(self, thread: int) -> None:
        for turn in count():
            if self._is_over():
                return
            self._sweep(thread, turn)

    def _sweep(self, thread: int, turn: int) -> None:
        share = slice(thread % len(self._roots), None, self.threads)
        width = min(_FIRST_WIDTH * _GROWTH ** min(turn, 12), self._widest)
        found = beam.sweep(
            self._method,
            self._roots[share].copy(),  # Contiguous, as the kernels were compiled for.
            width,
            salt=turn * self.threads + thread,
            to_beat=lambda: NEVER if self._best is None else len(self._best),
            time_left=lambda: 0 if self._is_over() else self.deadline - time.monotonic(),
        )
        self._note(found.shifts, found.bound, share)

    def _prove(self, prover: Prover, pool: Executor, until: float) -> None:
        while time.monotonic() < until and not self._is_over():
            shifts = prover.work(pool, lambda: time.monotonic() >= min(until, self.deadline))
            self._note(shifts, prover.bound)

    def _note(self, shifts: list[int] | None, bound: int, share: slice = slice(None)) -> None:
        """Take in a solution, and a bound on those from a share of the roots."""
        moves = shifts and replayed(self._game, self._board, unpack_moves(self._board, shifts))
        with self._lock:
            if moves and (self._best is None or len(moves) < len(self._best)):
                self._best = moves
            self._bounds[share] = [max(old, bound) for old in self._bounds[share]]

    def _is_over(self) -> bool:
        return time.monotonic() >= self.deadline or self.result().is_settled


def _cores() -> int:
    is_known = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if is_known else os.cpu_count() or 1
