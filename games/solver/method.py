"""What the search needs to know about a game."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from games.engine import Board

from .jit import Bytes, Words
from .packing import Places

Expand: TypeAlias = Callable[[Bytes, Words, int, int, Bytes, Words], tuple[int, int]]
"""`expand(boards, hashes, allowed, salt, scratch, out)` lists the moves from these boards.

It writes a row of `out` (see `candidates`) for each move, unless the board after it certainly
cannot be won in `allowed` more moves. It gives the number of boards done before `out` was full,
and the number of rows.
"""


class Prover(Protocol):
    """An exhaustive search, which can be paused and resumed."""

    bound: int
    """No solution is shorter than this."""

    def work(self, pool: Executor, should_pause: Callable[[], bool]) -> list[int] | None:
        """Search until `bound` rises or it should pause, or give a shortest solution."""


@dataclass(frozen=True)
class Method:
    places: Places
    roots: Callable[[Board], Bytes]
    """Packs the board once for each goal that needs its own search, the most promising first."""
    expand: Expand
    branching: int
    """How many candidate moves to make room for, for each board in a beam."""
    pace: float
    """About how many moves it takes to lower a board's bound by one."""
    can_prove: bool
    """Whether the shortest solution of a whole deal can usually be proven."""
    crowding: int = 0
    """The penalty on a candidate's score for each doubling of the better ones in its niche."""
    prover: Callable[[Bytes, int, int], Prover] | None = None
    """Makes a prover from the roots, a number of threads and a number of bytes."""
