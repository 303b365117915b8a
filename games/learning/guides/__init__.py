"""What the site says about each game, derived from its family and its declaration."""

from collections.abc import Mapping
from typing import Any

from games.engine import DeclaredGame

from .guide import Guide
from .maze import MazeGuide
from .rush_hour import RushHourGuide

_GUIDES: Mapping[str, type[Guide[Any]]] = {"maze": MazeGuide, "rush-hour": RushHourGuide}


def guide_to(game: DeclaredGame) -> Guide[Any]:
    return _GUIDES[game.family](game)


def game_summary(game: DeclaredGame) -> str:
    """One line that tells this game from the others."""
    return guide_to(game).summary()
