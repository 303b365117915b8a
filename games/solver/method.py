"""What the search needs to know about a game."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from games.engine import Board

from .jit import Bytes, Words

Expand: TypeAlias = Callable[[Bytes, Words, int, int, Bytes, Words], tuple[int, int]]
"""`expand(boards, hashes, allowed, salt, scratch, out)` lists the moves from these boards.

It writes a row of `out` (see `candidates`) for each move, unless it is certain that `allowed` more
cannot win. It gives the number of boards done before `out` was full, and the number of rows.
"""


class Prover(Protocol):
    """An exhaustive search, which can be put down and taken up again."""

    bound: int
    """No solution is shorter than this."""

    def work(self, pool: Executor, should_pause: Callable[[], bool]) -> list[int] | None:
        """Search until `bound` rises or it should pause, or give a shortest solution."""


@dataclass(frozen=True)
class Method:
    roots: Callable[[Board], Bytes]
    """The board packed once for each goal that is searched apart, the likeliest first."""
    expand: Expand
    branching: int
    """Room for candidates, for each board in a beam."""
    pace: float
    """About how many moves it takes to lower a board's bound by one."""
    crowding: int = 0
    """The score that a candidate loses each time the better ones in its niche double."""
    prover: Callable[[Bytes, int, int], Prover] | None = None
    """Makes a prover from the roots, a number of threads and a number of bytes."""
