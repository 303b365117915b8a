"""Reading a board from a file."""

import codecs
import re

from .cards import DECK, GAP, Board, format_board
from .errors import NotationError
from .game import Game

_SEPARATORS = re.compile(r"[\s,;\"]+")


def read_layout(game: Game, data: bytes) -> Board:
    """A board as `manage.py deal` prints it, in any letter case and with any usual separator."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeError:
        raise NotationError("That is not text in UTF-8 or UTF-16.") from None

    places = []
    for number, line in enumerate(text.splitlines(), start=1):
        for word in filter(None, _SEPARATORS.split(line)):
            places.append(word.upper().replace("10", "T"))
            if places[-1] not in (*DECK, GAP):
                raise NotationError(
                    f"Line {number} has {word[:20]!r}. Write a card as TD, and a gap as {GAP}."
                )
    return game.parse_board(format_board(tuple(places)))
