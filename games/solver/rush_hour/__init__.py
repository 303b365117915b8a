"""How Rush Hour is searched: by beams alone."""

import numpy as np

from games.engine import Board
from games.engine.cards import SUITS
from games.engine.rush_hour import RushHour

from ..jit import Bytes
from ..method import Method
from ..packing import pack
from .expand import expand


def _roots(board: Board) -> Bytes:
    return np.array([pack(RushHour(), board, SUITS)])


METHOD = Method(_roots, expand, branching=6, pace=1.8, crowding=24)
