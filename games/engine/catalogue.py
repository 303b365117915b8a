"""Every game, in the order in which the site offers them. docs/design.md says how to add one."""

from collections.abc import Mapping

from .errors import NotationError
from .game import DeclaredGame
from .maze import MazeGame
from .rush_hour import Aces, RushHourGame

# A reconstruction of a published example: docs/rules.md says which parts are original.
_MAZE_EXAMPLE = """
    -- 5S 6S AD JH 2H AS TD --
    6D 2D QD 3S TS -- JC 5H --
    -- 8C 8S JS 8D 9S 7S AH QH
    9D 4C 6H 4S 9C 7D 4H JD 5D
    2C 3D 4D AC 5C 9H 6C 2S 7C
    8H QS -- 7H TH 3C 3H QC TC
"""

_DECLARATIONS = (
    RushHourGame(
        name="mini-rush",
        titles={"en": "Mini Rush", "ru": "Малый час пик"},
        other_names=("Mini Gaps", "Mini Rush Hour"),
        minutes=1,
        ranks="A234567",
        max_redeals=1,
    ),
    MazeGame(
        name="mini-maze",
        titles={"en": "Mini Maze", "ru": "Малый лабиринт"},
        minutes=1,
        ranks="A234567",
        rows=5,
        columns=6,
        undealt=(5, 11),
    ),
    RushHourGame(
        name="rush-hour",
        titles={"en": "Rush Hour", "ru": "Час пик"},
        other_names=("Gaps",),
        minutes=10,
        max_redeals=3,
    ),
    MazeGame(
        name="maze",
        titles={"en": "Maze", "ru": "Лабиринт"},
        minutes=15,
        rows=6,
        columns=9,
        undealt=(8, 17),
        example=tuple(_MAZE_EXAMPLE.split()),
    ),
    RushHourGame(
        name="montana",
        titles={"en": "Montana", "ru": "Монтана"},
        other_names=("Spaces",),
        minutes=10,
        max_redeals=2,
    ),
    RushHourGame(
        name="addiction",
        titles={"en": "Addiction", "ru": "Зависимость"},
        other_names=("Addiction Solitaire",),
        minutes=10,
        max_redeals=3,
        redeals_at_any_time=True,
        random_gaps=True,
    ),
    RushHourGame(
        name="free-parking",
        titles={"en": "Free Parking", "ru": "Свободная парковка"},
        minutes=10,
        max_redeals=2,
        redeals_at_any_time=True,
        fills_from_right=True,
    ),
    RushHourGame(
        name="blue-moon",
        titles={"en": "Blue Moon", "ru": "Голубая луна"},
        minutes=10,
        max_redeals=2,
        aces=Aces.MOVED_TO_FRONT,
    ),
    RushHourGame(
        name="red-moon",
        titles={"en": "Red Moon", "ru": "Красная луна"},
        minutes=10,
        max_redeals=2,
        aces=Aces.DEALT_IN_FRONT,
    ),
    MazeGame(
        name="classic-maze",
        titles={"en": "Classic Maze", "ru": "Классический лабиринт"},
        minutes=15,
        rows=6,
        columns=9,
        undealt=(8, 17),
        is_ring=False,
    ),
)

GAMES: Mapping[str, DeclaredGame] = {game.name: game for game in _DECLARATIONS}


def get_game(name: str) -> DeclaredGame:
    try:
        return GAMES[name]
    except KeyError:
        raise NotationError(f"There is no game {name!r}. Choose from {', '.join(GAMES)}.") from None
