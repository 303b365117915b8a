"""The solver finds a short solution at once, and the shortest given time. It never redeals."""

from games.engine import Outcome

from .catalogue import can_prove
from .furthest import furthest
from .review import review
from .search import OVERHEAD, screen, solve, warm_up
from .solution import Solution

__all__ = [
    "OVERHEAD",
    "Outcome",
    "Solution",
    "can_prove",
    "furthest",
    "review",
    "screen",
    "solve",
    "warm_up",
]
