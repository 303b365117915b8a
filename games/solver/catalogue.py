"""A game's method of search, which its family makes from its declaration."""

from functools import cache

from games.engine import Game
from games.engine.maze import MazeGame
from games.engine.rush_hour import RushHourGame

from . import maze, rush_hour
from .method import Method


@cache
def method_of(game: Game) -> Method:
    if isinstance(game, MazeGame):
        return maze.method_of(game)
    if isinstance(game, RushHourGame):
        return rush_hour.method_of(game)
    raise ValueError(f"{game.title} is not of a family that the solver knows.")


def can_prove(game: Game) -> bool:
    """Whether the shortest solution of a whole deal can usually be proven."""
    return method_of(game).can_prove
