"""The registry of games, by name."""

from collections.abc import Mapping

from .errors import NotationError
from .game import Game
from .maze import Maze
from .rush_hour import RushHour

GAMES: Mapping[str, Game] = {game.name: game for game in (RushHour(), Maze())}


def get_game(name: str) -> Game:
    try:
        return GAMES[name]
    except KeyError:
        raise NotationError(f"There is no game {name!r}. Choose {' or '.join(GAMES)}.") from None
