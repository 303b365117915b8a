"""Worked cases for the rules, shared by the Python and JavaScript engines."""

import json
from pathlib import Path


def _load(name):
    return json.loads((Path(__file__).parent / f"{name}.json").read_text(encoding="utf-8"))


_FAMILY = _load("family")
DEALS = _load("deals")["deals"] + _FAMILY["deals"]
POSITIONS = _load("positions")["positions"] + _FAMILY["positions"]
WHOLE_GAMES = _load("games")["games"] + _FAMILY["games"]
MAZE_EXAMPLE = _load("maze-example")
YARDSTICK = _load("solver-yardstick")
SOLUTIONS = {
    (game, entry["seed"]): entry["solution"]
    for game in ("maze", "rush-hour")
    for entry in YARDSTICK[game]
    if entry["solution"]
}
DETOUR = [*SOLUTIONS["maze", "2"][:-1], "8H>48", "8H>31", "9H>32"]
"""The shortest solution of Maze's seed 2, but for a 50th move that has to be taken back."""
