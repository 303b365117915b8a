"""Rush Hour on a packed board. Sets of places and of cards are bits."""

import numpy as np

from ..jit import Bytes, helper, read
from ..packing import CARDS

PLACES = 52
COLUMNS = 13
KING = 11
ROW_BITS = (1 << COLUMNS) - 1
FIRST_COLUMN = sum(1 << place for place in range(0, PLACES, COLUMNS))
LAST_COLUMN = FIRST_COLUMN << COLUMNS - 1
MOST_MOVES = 16
COLUMN = np.arange(64) % COLUMNS
RANK = np.array([card % 12 if card < CARDS else -1 for card in range(64)])
"""A card's rank is also the column where it must end."""
SUIT = np.arange(64) // 12

_TWOS = sum(1 << card for card in range(0, CARDS, 12))
_ABOVE_TWO = (1 << CARDS) - 1 - _TWOS


@helper
def fits(board: Bytes, gap: int) -> int:
    """The cards that this gap takes."""
    return _TWOS if FIRST_COLUMN >> gap & 1 else 2 << read(board, gap - 1) & _ABOVE_TWO


@helper
def is_doomed(places: Bytes, gaps: int) -> bool:
    """Whether even an easier game is lost, where a card lies at once everywhere that it could go.

    A place opens, for good, when its card could go elsewhere. To win, each suit needs a row where
    all its cards could reach their columns, and each row needs a suit.
    """
    opened, before = gaps, 0
    while opened != before:
        before = opened
        # The suits are spelt out, so that the processor works on all four at once.
        spades = hearts = diamonds = clubs = opened & FIRST_COLUMN
        rows_s = rows_h = rows_d = rows_c = FIRST_COLUMN
        for rank in range(12):
            left_s, spades = _reach(places, rank, spades)
            left_h, hearts = _reach(places, 12 + rank, hearts)
            left_d, diamonds = _reach(places, 24 + rank, diamonds)
            left_c, clubs = _reach(places, 36 + rank, clubs)
            rows_s, rows_h = rows_s & spades >> rank, rows_h & hearts >> rank
            rows_d, rows_c = rows_d & diamonds >> rank, rows_c & clubs >> rank
            opened |= left_s | left_h | left_d | left_c
            room = opened & ~FIRST_COLUMN
            spades, hearts = spades << 1 & room, hearts << 1 & room
            diamonds, clubs = diamonds << 1 & room, clubs << 1 & room
        every_row = rows_s | rows_h | rows_d | rows_c == FIRST_COLUMN
        if every_row and rows_s and rows_h and rows_d and rows_c:
            return False
    return True


@helper
def _reach(places: Bytes, card: int, targets: int) -> tuple[int, int]:
    """The place that a card opens by going to one of these, and all where it could then lie."""
    own = 1 << read(places, card)
    return (own if targets & ~own else 0), targets | own
