"""Maze on a packed board whose suits are numbered in their final order.

A card's number is then its home: the place where it must end. Sets of cards and of places are bits.

Follow a card to its home, that place's card to its own home, and so on: this ends at a gap or comes
back round. In such a cycle each card waits for the next, so one of them has to move twice. The
misplaced cards plus the cycles are thus a lower bound on the moves needed. The best move lowers
that bound by 1. A move's *waste* is 0 if it does so, 1 if the bound stays, and 2 if it rises.
"""

import numpy as np

from ..jit import Bytes, count_bits, helper, highest_bit, lowest_bit, read
from ..packing import CARDS, GAP

PLACES = 54
MOST_MOVES = 6 * 8 + 4
RING = (1 << PLACES) - 1
HOMES = (1 << CARDS) - 1
ACES = sum(1 << card for card in range(0, CARDS, 12))
QUEENS = ACES << 11
AFTER = np.array([ACES if card % 12 == 11 else 2 << card for card in range(CARDS)])
BEFORE = np.array([QUEENS if card % 12 == 0 else 1 << card - 1 for card in range(CARDS)])


@helper
def fits(board: Bytes, gaps: int, gap: int) -> int:
    """The cards that this gap takes."""
    held = RING ^ gaps
    below = held & (1 << gap) - 1
    above = held ^ below
    left = highest_bit(below if below else held)
    right = lowest_bit(above if above else held)
    cards: int = AFTER[board[left]] | BEFORE[board[right]]
    return cards | (ACES if gap == 0 else 0)


@helper
def survey(board: Bytes, places: Bytes) -> tuple[int, int, int, int]:
    """Fill in each card's place. Gives the gaps, the cards at home and in cycles, and the bound."""
    gaps = home = 0
    for place in range(PLACES):
        card = read(board, place)
        places[card] = place
        gaps |= (card == GAP) << place
        home |= (card == place and card != GAP) << place
    cycled = HOMES ^ home
    for start in range(CARDS, PLACES):  # No card's home is here, so each chain starts at one.
        card = read(board, start)
        while card != GAP:
            cycled ^= 1 << card
            card = read(board, card)
    needed, left = CARDS - count_bits(home), cycled
    while left:
        left ^= cycle_of(board, lowest_bit(left))
        needed += 1
    return gaps, home, cycled, needed


@helper
def cycle_of(board: Bytes, card: int) -> int:
    """The cards in this card's cycle."""
    cards, other = 1 << card, read(board, card)
    while other != card:
        cards |= 1 << other
        other = read(board, other)
    return cards


@helper
def waste_of(board: Bytes, cycled: int, card: int, gap: int) -> int:
    if card == gap or cycled >> card & 1:
        return 0
    place = card
    if board[card] == card:
        return 2
    while board[place] != GAP:
        place = read(board, place)
    return 2 if place == gap else 1  # At the end of its own chain, it closes a cycle.


@helper
def fronts(home: int) -> int:
    """The places that still wait for their card, and are 1-1 or next to a card at home."""
    return (home << 1 | home >> 1 | 1) & ~home & HOMES
