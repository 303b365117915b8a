"""Maze: on a ring of 54 places, chain the four suits from ace to queen."""

from collections.abc import Set

from .cards import GAP, RANKS, Board, Card, of_rank, steps_up
from .game import Game

_CARDS = 48
_ACES = of_rank("A")
_QUEENS = of_rank("Q")
_LINKS = frozenset(steps_up(RANKS[:-1]).items()) | {(q, a) for q in _QUEENS for a in _ACES}
"""Every (left, right) pair of cards that is in order."""
_AFTER = {card: frozenset(b for a, b in _LINKS if a == card) for card, _ in _LINKS}
_BEFORE = {card: frozenset(a for a, b in _LINKS if b == card) for card, _ in _LINKS}

# A reconstruction of a published example: docs/rules.md says which parts are original.
_EXAMPLE = """
    -- 5S 6S AD JH 2H AS TD --
    6D 2D QD 3S TS -- JC 5H --
    -- 8C 8S JS 8D 9S 7S AH QH
    9D 4C 6H 4S 9C 7D 4H JD 5D
    2C 3D 4D AC 5C 9H 6C 2S 7C
    8H QS -- 7H TH 3C 3H QC TC
"""


class Maze(Game):
    name = "maze"
    title = "Maze"
    rows = 6
    columns = 9
    removed = of_rank("K")
    undealt = (8, 17)
    example = tuple(_EXAMPLE.split())

    def fits(self, board: Board, gap: int) -> Set[Card]:
        cards = _AFTER[_neighbour(board, gap, -1)] | _BEFORE[_neighbour(board, gap, +1)]
        return cards | _ACES if gap == 0 else cards

    def progress(self, board: Board) -> int:
        ring = [card for card in board if card != GAP]
        return len(_LINKS.intersection(zip([ring[-1], *ring], ring, strict=False)))

    def is_won(self, board: Board) -> bool:
        return board[0] in _ACES and GAP not in board[:_CARDS] and self.progress(board) == _CARDS


def _neighbour(board: Board, place: int, step: int) -> Card:
    """The nearest card on the ring in one direction, looking past gaps."""
    while board[place] == GAP:
        place = (place + step) % len(board)
    return board[place]
