"""How Rush Hour's family is searched: by beams alone."""

from functools import partial
from itertools import permutations

import numpy as np

from games.engine import Board
from games.engine.cards import SUITS
from games.engine.rush_hour import RushHourGame

from ..jit import Bytes
from ..method import Method
from ..packing import pack
from .board import PLACES, ROW_STEP, SUIT_STEP, rules_of
from .expand import expand
from .weights import place_worth, weights_of

_MOST_PROVABLE_RANKS = 7
"""With a pack of up to this many ranks, a beam soon gets wide enough to drop nothing."""


def method_of(game: RushHourGame) -> Method:
    rules, weights = rules_of(game), weights_of(game)
    first = game.columns - len(game.ranks)
    places = [
        row * game.columns + first + column if column < len(game.ranks) else None
        for row, column in (divmod(place, ROW_STEP) for place in range(PLACES))
    ]

    def roots(board: Board) -> Bytes:
        if rules.has_aces:
            orders = [tuple(ace[1] for ace in board[:: game.columns])]
        else:
            orders = list(permutations(SUITS)) if rules.has_row_suits else [tuple(SUITS)]
        return np.array([pack(board, places, game.ranks[1:], each, SUIT_STEP) for each in orders])

    return Method(
        places,
        roots,
        partial(expand, rules, weights, place_worth(rules, weights)),
        branching=10 if game.fills_from_right else 6,
        pace=1.8,
        crowding=weights.crowding,
        can_prove=len(game.ranks) <= _MOST_PROVABLE_RANKS and not game.fills_from_right,
        screening_nodes=150_000,
    )
