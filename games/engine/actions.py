"""A player's actions, and their notation in the log: `6D>14`, `undo`, `redeal` or `resign`."""

import re
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from .cards import RANKS, SUITS, Card
from .errors import NotationError


class Move(NamedTuple):
    """Lift a card and put it in the gap at place `to`, counted from 0."""

    card: Card
    to: int

    def __str__(self) -> str:
        return f"{self.card}>{self.to}"


class Command(StrEnum):
    UNDO = "undo"
    REDEAL = "redeal"
    RESIGN = "resign"


Action: TypeAlias = Move | Command

_MOVE = re.compile(rf"([{RANKS}][{SUITS}])>([0-9]{{1,3}})")


def parse_action(text: str) -> Action:
    """The inverse of `str(action)`."""
    if match := _MOVE.fullmatch(text):
        return Move(match[1], int(match[2]))
    try:
        return Command(text)
    except ValueError:
        raise NotationError(
            f"{text!r} is not an action. Write a move such as 6D>14, or undo, redeal or resign."
        ) from None
