"""How Maze is searched: for each of the 24 orders of the suits, by beams and by a prover."""

from itertools import permutations

import numpy as np

from games.engine import GAMES, Board
from games.engine.cards import SUITS

from ..jit import Bytes
from ..method import Method
from ..packing import pack
from .expand import expand
from .prover import MazeProver, needed_from


def _roots(board: Board) -> Bytes:
    roots = [pack(GAMES["maze"], board, suits) for suits in permutations(SUITS)]
    return np.array(sorted(roots, key=needed_from))


METHOD = Method(_roots, expand, branching=16, pace=1.2, prover=MazeProver)
