"""Worked cases for the rules, shared by the Python and JavaScript engines."""

import json
from pathlib import Path


def _load(name):
    return json.loads((Path(__file__).parent / f"{name}.json").read_text(encoding="utf-8"))


DEALS = _load("deals")["deals"]
POSITIONS = _load("positions")["positions"]
WHOLE_GAMES = _load("games")["games"]
MAZE_EXAMPLE = _load("maze-example")
_YARDSTICK = _load("solver-yardstick")
SOLUTIONS = {
    (game, entry["seed"]): entry["solution"]
    for game in ("maze", "rush-hour")
    for entry in _YARDSTICK[game]
    if entry["solution"]
}
