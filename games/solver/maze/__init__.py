"""How Maze's family is searched: in each order of the suits, by beams and, on a ring, a prover."""

from functools import partial
from itertools import permutations

import numpy as np

from games.engine import Board
from games.engine.cards import SUITS
from games.engine.maze import MazeGame

from ..jit import Bytes
from ..method import Method
from ..packing import ROW, pack
from . import line
from .board import rules_of
from .expand import expand
from .prover import MazeProver, needed_from


def method_of(game: MazeGame) -> Method:
    if game.rows * game.columns >= ROW:
        raise ValueError(f"The solver takes a table of at most {ROW - 1} places.")
    rules = rules_of(game)
    places = range(rules.places)

    def roots(board: Board) -> Bytes:
        orders = permutations(SUITS)
        packed = [pack(board, places, game.run_ranks, suits, rules.ranks) for suits in orders]
        return np.array(sorted(packed, key=partial(needed_from, rules)))

    return Method(
        places,
        roots,
        partial(expand if game.is_ring else line.expand, rules),
        branching=2 * (rules.places - rules.cards) + 4,
        pace=1.2 if game.is_ring else 1.6,
        can_prove=game.is_ring,
        prover=partial(MazeProver, rules) if game.is_ring else None,
    )
