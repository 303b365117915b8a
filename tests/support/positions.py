"""Seeded positions near the end of a game, and a plain search to measure the solver against."""

import random
from functools import reduce

from games import engine
from tests.vectors import SOLUTIONS


def moves_of(texts):
    return [engine.parse_action(text) for text in texts]


def near_the_end(game, number, left, strays):
    """`left` moves from the end of a known solution, and then up to `strays` random moves."""
    rules, dice = engine.get_game(game), random.Random(f"{game} {number}")
    seed = dice.choice([seed for name, seed in SOLUTIONS if name == game])
    board = reduce(rules.play, moves_of(SOLUTIONS[game, seed][:-left]), rules.deal(seed))
    for _ in range(strays):
        if moves := list(rules.legal_moves(board)):
            board = rules.play(board, dice.choice(moves))
    return board


def brute_force(rules, board):
    """The length of the shortest solution, or None, by breadth-first search with the engine."""
    layer, seen, depth = {board}, {board}, 0
    while layer and not any(map(rules.is_won, layer)):
        layer = {rules.play(old, move) for old in layer for move in rules.legal_moves(old)} - seen
        seen |= layer
        depth += 1
    return depth if layer else None
