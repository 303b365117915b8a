"""Boards, moves and hashes as the kernels see them.

A board is a row with one byte for each place. A card's byte is 12 * suit + rank, both from 0.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from games import engine
from games.engine import Board, Game, Move
from games.engine.cards import RANKS
from games.engine.game import relocate

from .jit import Bytes, Words, helper

CARDS = 48
GAP = 48
ROW = 64
"""The bytes in a packed board. Those past its last place are zero."""

KEYS = np.random.default_rng(0).integers(-(2**63), 2**63 - 1, (2, ROW * 64), np.int64)
"""Two independent sets of random words, with one word for each card at each place."""


def pack(game: Game, board: Board, suits: Sequence[str]) -> Bytes:
    """Pack a board, numbering its suits in this order."""
    cards = [rank + suit for suit in suits for rank in RANKS if rank + suit not in game.removed]
    row = np.zeros(ROW, np.uint8)
    row[: len(board)] = [GAP if card == engine.GAP else cards.index(card) for card in board]
    return row


def unpack_moves(board: Board, shifts: Iterable[int]) -> tuple[Move, ...]:
    moves = []
    for shift in shifts:
        origin, to = divmod(shift, 64)
        moves.append(Move(board[origin], to))
        board = relocate(board, moves[-1])
    return tuple(moves)


def hashes_of(row: Bytes) -> Words:
    """The two hashes of a packed board."""
    places = np.flatnonzero(row != GAP)
    hashes: Words = np.bitwise_xor.reduce(KEYS[:, places * 64 + row[places]], axis=1)
    return hashes


@helper
def shift_of(origin: int, to: int) -> int:
    """A move as a number: the place that it empties and the place that it fills."""
    return origin << 6 | to


@helper
def hash_change(which: int, card: int, origin: int, to: int) -> int:
    change: int = KEYS[which, origin << 6 | card] ^ KEYS[which, to << 6 | card]
    return change
