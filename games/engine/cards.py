"""Cards and boards. A card is its two-letter name, such as `TD` for the ten of diamonds."""

from itertools import pairwise
from typing import TypeAlias

Card: TypeAlias = str
Board: TypeAlias = tuple[Card, ...]
"""The places in reading order. An empty one holds `GAP`."""

RANKS = "A23456789TJQK"
SUITS = "SHDC"
GAP: Card = "--"
DECK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)


def of_rank(rank: str) -> frozenset[Card]:
    return frozenset(rank + suit for suit in SUITS)


def steps_up(ranks: str) -> dict[Card, Card]:
    """Map each card of these ranks to the next one in its suit. The top rank has no entry."""
    return {low + suit: high + suit for suit in SUITS for low, high in pairwise(ranks)}


def format_board(board: Board) -> str:
    return " ".join(board)
