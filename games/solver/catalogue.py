"""Which method of search each game uses."""

from games.engine import Game

from . import maze, rush_hour
from .method import Method

METHODS: dict[str, Method] = {"maze": maze.METHOD, "rush-hour": rush_hour.METHOD}


def can_prove(game: Game) -> bool:
    """Whether the shortest solution of a whole deal can usually be proven."""
    return METHODS[game.name].prover is not None
