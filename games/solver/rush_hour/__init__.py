"""How Rush Hour is searched: by beams alone."""

import numpy as np

from games.engine import GAMES, Board
from games.engine.cards import SUITS

from ..jit import Bytes
from ..method import Method
from ..packing import pack
from .expand import expand


def _roots(board: Board) -> Bytes:
    return np.array([pack(GAMES["rush-hour"], board, SUITS)])


METHOD = Method(_roots, expand, branching=6, pace=1.8, crowding=24)
