"""Games that only the solver's tests declare. They vary what the catalogue's games do not."""

from games import engine
from games.engine.maze import MazeGame
from games.engine.rush_hour import Aces, RushHourGame


def _rush(name, ranks, **differences):
    return RushHourGame(
        name=name, titles={"en": name}, minutes=1, ranks=ranks, max_redeals=0, **differences
    )


def _maze(name, ranks, rows, columns, is_ring):
    undealt = tuple(range(rows * columns - 4 * len(ranks)))
    shape = {"rows": rows, "columns": columns, "undealt": undealt, "is_ring": is_ring}
    return MazeGame(name=name, titles={"en": name}, minutes=1, ranks=ranks, **shape)


TINY = [
    _rush("tiny-rush", "A234"),
    _rush("tiny-moon", "A2345", aces=Aces.MOVED_TO_FRONT),
    _rush("tiny-parking", "A23", fills_from_right=True),
    _rush("tiny-moon-parking", "A23", aces=Aces.MOVED_TO_FRONT, fills_from_right=True),
]
"""Breadth-first search can decide whole deals of these."""
NEW = [
    _rush("nine-moon-parking", "A23456789", aces=Aces.DEALT_IN_FRONT, fills_from_right=True),
    _maze("tiny-ring", "A23", 3, 4, is_ring=True),
    _maze("tight-ring", "A2345", 4, 5, is_ring=True),
    _maze("roomy-ring", "A234567", 5, 8, is_ring=True),
    _maze("tiny-line", "A23", 3, 4, is_ring=False),
    _maze("largest-line", "A23456789TJQK", 7, 9, is_ring=False),
]
EVERY_GAME = {game.name: game for game in [*engine.GAMES.values(), *TINY, *NEW]}
