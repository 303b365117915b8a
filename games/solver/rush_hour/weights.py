"""What the beam values in a board of Rush Hour's family.

The weights were tuned by a random search, on deals that the benchmark does not use.
"""

from typing import NamedTuple

import numpy as np

from games.engine.rush_hour import RushHourGame

from ..jit import Words
from ..packing import GAP, ROW
from .board import ROW_STEP, SUIT_STEP, Rules


class Weights(NamedTuple):
    """The worth of each of these things. The defaults are Rush Hour's own."""

    needed: int = -4
    """A card that has yet to move."""
    link: int = 12
    """A card directly after the one below it."""
    home: int = 23
    """A card in its column, in its suit's row."""
    run: int = 7
    """A card in a run."""
    head: int = 10
    """A run's first card."""
    early: int = 3
    """One of a run's first four cards."""
    live_gap: int = 10
    """A gap that takes a card."""
    gap_after_home: int = 10
    gap_before_home: int = 0
    gap_after_king: int = -9
    king_after_run: int = -8
    crowding: int = 24
    """See `Method.crowding`."""

    # The rest are in eighths.
    past_column: int = 20
    """A card to the right of its column."""
    each_column_past: int = -11
    """Each column by which it is so, since it has less room for its followers."""
    king_last: int = 56
    """A king in the last column."""
    other_last: int = -10
    """Each rank by which a card in the last column is below a king."""
    king_column: int = 2
    """Each column to the left of a king."""


_ACES_IN_FRONT = Weights()
_FROM_EITHER_SIDE = Weights(
    needed=-7,
    link=-2,
    home=27,
    run=1,
    head=27,
    early=14,
    live_gap=-3,
    gap_before_home=1,
    gap_after_king=-33,
    king_after_run=1,
    past_column=136,
    each_column_past=-21,
    king_last=14,
)


def weights_of(game: RushHourGame) -> Weights:
    if game.fills_from_right:
        return _FROM_EITHER_SIDE
    return Weights() if game.removed else _ACES_IN_FRONT


def place_worth(rules: Rules, weights: Weights) -> Words:
    """What each card is worth at each place. A card that the pack lacks is worth nothing."""
    rank, column = np.arange(GAP)[:, np.newaxis] % SUIT_STEP, np.arange(ROW) % ROW_STEP
    is_king = rank == rules.king
    last = np.where(is_king, weights.king_last, weights.other_last * (rules.king - rank))
    worth = (column > rank) * (weights.past_column + weights.each_column_past * (column - rank))
    worth += (column == rules.king + 1) * last + is_king * weights.king_column * column
    return np.where(rank <= rules.king, worth // 8, 0).astype(np.int64)
