"""Which method of search each game uses."""

from games.engine import Game
from games.engine.maze import Maze
from games.engine.rush_hour import RushHour

from . import maze, rush_hour
from .method import Method

METHODS: dict[str, Method] = {Maze.name: maze.METHOD, RushHour.name: rush_hour.METHOD}


def can_prove(game: Game) -> bool:
    """Whether the shortest solution of a whole deal can usually be proven."""
    return METHODS[game.name].prover is not None
