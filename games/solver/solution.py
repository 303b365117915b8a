from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from games.engine import Board, Game, IllegalActionError, Move, Outcome


@dataclass(frozen=True)
class Solution:
    """What a search has found out about a board."""

    outcome: Outcome
    moves: tuple[Move, ...] = ()
    """The shortest solution found, if the outcome is `SOLVED`."""
    lower_bound: int = 0
    """No solution is shorter. It is 0 for a board that is unwinnable."""

    @property
    def proven(self) -> bool:
        """Whether `moves` is a solution, and none is shorter."""
        return self.outcome is Outcome.SOLVED and self.lower_bound >= len(self.moves)

    @property
    def is_settled(self) -> bool:
        """Whether more searching could add nothing."""
        return self.proven or self.outcome is Outcome.UNWINNABLE


def replayed(game: Game, board: Board, moves: Sequence[Move]) -> tuple[Move, ...]:
    """Give the moves back if the engine agrees that they win, or raise `IllegalActionError`."""
    if not game.is_won(reduce(game.play, moves, board)):
        raise IllegalActionError("Those moves do not win.")
    return tuple(moves)
