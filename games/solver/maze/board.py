"""Maze's family on a packed board whose suits are numbered in their final order.

A card's number is then its home: the place where it must end. Sets of cards and of places are bits.

Follow a card to its home, that place's card to its own home, and so on: this ends at a gap or comes
back round. In such a cycle each card waits for the next, so one of them has to move twice. The
misplaced cards plus the cycles are thus a lower bound on the moves needed. The best move lowers
that bound by 1. A move's *waste* is 0 if it does so, 1 if the bound stays, and 2 if it rises.
"""

from typing import NamedTuple

from games.engine.maze import MazeGame

from ..jit import Bytes, count_bits, helper, highest_bit, lowest_bit, read
from ..packing import GAP


class Rules(NamedTuple):
    """A game's declaration, as the kernels take it. Its highest rank is still called the queen."""

    places: int
    cards: int
    ranks: int
    """How many cards each suit has."""
    table: int
    """The set of all places."""
    homes: int
    """The set of all cards, and so of their homes."""
    aces: int
    queens: int
    most_moves: int
    """No board has more moves than this."""


def rules_of(game: MazeGame) -> Rules:
    places, ranks = game.rows * game.columns, len(game.run_ranks)
    aces = sum(1 << card for card in range(0, game.cards, ranks))
    return Rules(
        places=places,
        cards=game.cards,
        ranks=ranks,
        table=(1 << places) - 1,
        homes=(1 << game.cards) - 1,
        aces=aces,
        queens=aces << ranks - 1,
        most_moves=8 * (places - game.cards) + 4,
    )


@helper
def after(rules: Rules, card: int) -> int:
    """The cards that may lie on this card's right."""
    return rules.aces if rules.queens >> card & 1 else 2 << card


@helper
def before(rules: Rules, card: int) -> int:
    """The cards that may lie on this card's left."""
    return rules.queens if rules.aces >> card & 1 else 1 << card >> 1


@helper
def fits(rules: Rules, board: Bytes, gaps: int, gap: int) -> int:
    """The cards that this gap takes on a ring."""
    held = rules.table ^ gaps
    below = held & (1 << gap) - 1
    above = held ^ below
    left = highest_bit(below if below else held)
    right = lowest_bit(above if above else held)
    cards = after(rules, read(board, left)) | before(rules, read(board, right))
    return cards | (rules.aces if gap == 0 else 0)


@helper
def survey(rules: Rules, board: Bytes, places: Bytes) -> tuple[int, int, int, int]:
    """Fill in each card's place. Gives the gaps, the cards at home and in cycles, and the bound."""
    gaps = home = 0
    for place in range(rules.places):
        card = read(board, place)
        places[card] = place
        gaps |= (card == GAP) << place
        home |= (card == place and card != GAP) << place
    cycled = rules.homes ^ home
    for start in range(
        rules.cards, rules.places
    ):  # No card's home is here, so each chain starts at one.
        card = read(board, start)
        while card != GAP:
            cycled ^= 1 << card
            card = read(board, card)
    needed, left = rules.cards - count_bits(home), cycled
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
def fronts(rules: Rules, home: int) -> int:
    """The places that still wait for their card, and are 1-1 or next to a card at home."""
    return (home << 1 | home >> 1 | 1) & ~home & rules.homes
