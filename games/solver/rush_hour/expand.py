"""Lists and scores Rush Hour's moves for the beam.

The weights were tuned by a random search, on deals that the benchmark does not use.

A beam fails when its boards are all variants of one losing plan, so it is kept varied. The choices
that are hardest to take back are where the kings lie and which suit starts each row. Boards that
agree on those share a *niche*, and each is penalised for the better ones in its niche.
"""

from typing import NamedTuple

import numpy as np

from ..candidates import HASH, MOVE, NICHE, candidate, jitter
from ..jit import Bytes, Words, count_bits, helper, kernel, lowest_bit, read
from ..packing import CARDS, GAP, hash_change
from .board import (
    COLUMN,
    COLUMNS,
    FIRST_COLUMN,
    KING,
    LAST_COLUMN,
    MOST_MOVES,
    PLACES,
    RANK,
    ROW_BITS,
    SUIT,
    fits,
    is_doomed,
)


class _Sets(NamedTuple):
    """Sets of places, by what lies there."""

    gaps: int
    kings: int
    aligned: int
    """Cards in the column of their rank."""
    odd: int
    """Cards whose suit's number has its low bit set."""
    high: int
    """Cards whose suit's number has its high bit set."""


def _column_worth(rank: int, column: int) -> int:
    """What a card is worth in a column. Right of its own, it has little room for followers."""
    worth = -11 * max(column - rank, 0) + 20 * (column > rank)
    if column == COLUMNS - 1:
        worth += 56 if rank == KING else -10 * (KING - rank)
    return (worth + 2 * column * (rank == KING)) // 8


_PLACE_WORTH = np.array(
    [[_column_worth(card % 12, place % COLUMNS) for place in range(64)] for card in range(CARDS)]
)
_LINK_WORTH = 12


@kernel
def expand(
    boards: Bytes, hashes: Words, allowed: int, salt: int, places: Bytes, out: Words
) -> tuple[int, int]:
    count = 0
    for parent in range(len(boards)):
        if count + MOST_MOVES > len(out):
            return parent, count
        board = boards[parent]
        sets = _survey(board, places)
        if is_doomed(places, sets.gaps):
            continue
        board_worth = 0
        for card in range(CARDS):
            board_worth += _PLACE_WORTH[card, places[card]] + _LINK_WORTH * _follows(places, card)
        untried = sets.gaps
        while untried:
            gap = lowest_bit(untried)
            untried &= untried - 1
            cards = fits(board, gap)
            while cards:
                card = lowest_bit(cards)
                cards &= cards - 1
                origin = read(places, card)
                after = _moved(sets, card, origin, gap)
                needed = _needed(after)
                if needed > allowed or (needed and not _live_gaps(after)):
                    continue
                worth = board_worth - _card_worth(places, card)
                places[card] = gap
                worth += _card_worth(places, card) + _shape_worth(after) - 4 * needed
                places[card] = origin
                key = hashes[parent] ^ hash_change(0, card, origin, gap)
                score = 2000 - (worth + jitter(key, salt)) // 2
                out[count, MOVE] = candidate(score, needed, parent, origin, gap)
                out[count, HASH], out[count, NICHE] = key, _niche(after)
                count += 1
    return len(boards), count


@helper
def _survey(board: Bytes, places: Bytes) -> _Sets:
    """Sort the places into sets, and fill in each card's place in `places`."""
    gaps = kings = aligned = odd = high = 0
    for place in range(PLACES):
        card = read(board, place)
        places[card] = place
        gaps |= (card == GAP) << place
        aligned |= (RANK[card] == COLUMN[place]) << place
        odd |= (SUIT[card] & 1) << place
        high |= (SUIT[card] >> 1 & 1) << place
    for card in range(KING, CARDS, 12):
        kings |= 1 << read(places, card)
    return _Sets(gaps, kings, aligned, odd, high)


@helper
def _moved(sets: _Sets, card: int, origin: int, to: int) -> _Sets:
    left, filled = 1 << origin, 1 << to
    return _Sets(
        sets.gaps ^ left ^ filled,
        sets.kings & ~left | (filled if RANK[card] == KING else 0),
        sets.aligned & ~left | (filled if RANK[card] == COLUMN[to] else 0),
        sets.odd & ~left | (filled if SUIT[card] & 1 else 0),
        sets.high & ~left | (filled if SUIT[card] & 2 else 0),
    )


@helper
def _needed(sets: _Sets) -> int:
    """A lower bound: in each row, only cards of one suit that are in their columns can stay."""
    needed = CARDS
    for start in range(0, PLACES, COLUMNS):
        row = sets.aligned & ROW_BITS << start
        odd, even = row & sets.odd, row & ~sets.odd
        needed -= max(
            max(count_bits(odd & sets.high), count_bits(odd & ~sets.high)),
            max(count_bits(even & sets.high), count_bits(even & ~sets.high)),
        )
    return needed


@helper
def _live_gaps(sets: _Sets) -> int:
    return sets.gaps & (FIRST_COLUMN | ~((sets.gaps | sets.kings) << 1))


@helper
def _follows(places: Bytes, card: int) -> int:
    """1 if this card lies just after the one below it."""
    place = read(places, card)
    is_next = read(places, max(card - 1, 0)) + 1 == place
    return int((RANK[card] > 0) & (COLUMN[place] > 0) & is_next)


@helper
def _card_worth(places: Bytes, card: int) -> int:
    links = _follows(places, card) + _follows(places, card + 1)
    return int(_PLACE_WORTH[card, places[card]] + _LINK_WORTH * links)


@helper
def _shape_worth(sets: _Sets) -> int:
    # A bit in the first column, times ROW_BITS, fills its row.
    home = sets.aligned & (sets.aligned & FIRST_COLUMN) * ROW_BITS
    home &= ~(sets.odd ^ (sets.odd & FIRST_COLUMN) * ROW_BITS)
    home &= ~(sets.high ^ (sets.high & FIRST_COLUMN) * ROW_BITS)
    runs = home & ~(home + FIRST_COLUMN)
    dead = sets.gaps & sets.kings << 1 & ~(FIRST_COLUMN | runs << 1)
    return (
        7 * count_bits(runs)
        + 23 * count_bits(home)
        + 10 * count_bits(runs & FIRST_COLUMN)
        + 3 * count_bits(runs & FIRST_COLUMN * 15)
        + 10 * count_bits(_live_gaps(sets))
        + 10 * count_bits(sets.gaps & home << 1 & ~LAST_COLUMN)
        - 9 * count_bits(dead)
        - 8 * count_bits(sets.kings & runs << 1 & ~LAST_COLUMN)
    )


@helper
def _niche(sets: _Sets) -> int:
    heads = sets.aligned & FIRST_COLUMN
    mixed = 31 * sets.kings + heads + ((sets.odd & heads) << 1) + ((sets.high & heads) << 2)
    mixed = (mixed ^ mixed >> 29) * 0x2545F4914F6CDD1D
    return (mixed ^ mixed >> 31) * 0x2545F4914F6CDD1D >> 30
