"""The solver for jobs under test: it counts work and not time, so every machine finds the same."""

import math

from games import solver
from games.solver import Solution, can_prove, screen

__all__ = ["Solution", "can_prove", "furthest", "review", "screen", "solve"]

NODES_FOR_A_SECOND = 200_000
"""This is well below the solver's real pace, so that jobs are quick."""


def solve(*arguments, seconds, threads=None, **options):
    """It always uses one thread, since several would not find the same each time."""
    return solver.solve(*arguments, nodes=int(seconds * NODES_FOR_A_SECOND), **options)


def review(*arguments, seconds, **options):
    return solver.review(*arguments, nodes=int(seconds * NODES_FOR_A_SECOND), **options)


def furthest(*arguments):
    """This search has a fixed width and depth, so it ends without a time limit."""
    return solver.furthest(*arguments, seconds=math.inf)
