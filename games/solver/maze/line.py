"""Lists and scores the moves for the beam where there is no ring, as in Classic Maze.

Gaps may then end up anywhere, so a card has no one home. Its *offset* is its place less its number,
which in a win is the number of gaps before it. So the cards that never move again have offsets from
0 to the number of gaps, and none has a lower one than a card before it. The cards outside the
largest such set are a lower bound on the moves needed.

To score a board, that set is extended to a *plan*, which gives every card a home. The board is
renumbered so that each card's home is its number, and is then judged as it would be on a ring. A
plan only guides the beam: no bound rests on it.
"""

import numpy as np

from ..candidates import HASH, MOVE, candidate, jitter
from ..jit import Bytes, Words, count_bits, helper, kernel, lowest_bit, read
from ..packing import GAP, ROW, hash_change
from .board import Rules, after, before, survey
from .expand import promise

_STAYS = 64
"""A plan's worth for each card that stays. Each home that is a gap adds 1, to break ties."""
_SPLIT_WORTH = 4
"""A plan that spreads its gaps over several places is a little more promising."""


def expand(
    rules: Rules, boards: Bytes, hashes: Words, allowed: int, salt: int, places: Bytes, out: Words
) -> tuple[int, int]:
    tables = np.zeros((2, rules.cards + 1, rules.places - rules.cards + 1), np.int64)
    rows = np.zeros((3, ROW), np.uint8)
    return _expand(rules, boards, hashes, allowed, salt, places, out, tables, rows)


@kernel
def _expand(
    rules: Rules,
    boards: Bytes,
    hashes: Words,
    allowed: int,
    salt: int,
    places: Bytes,
    out: Words,
    tables: Words,
    rows: Bytes,
) -> tuple[int, int]:
    below, above = tables[0], tables[1]
    renumbered, planned, planned_places = rows[0], rows[1], rows[2]
    count = 0
    for parent in range(len(boards)):
        if count + rules.most_moves > len(out):
            return parent, count
        board = boards[parent]
        _weigh_plans(rules, board, below, above)
        joined = _plan(rules, board, above, renumbered)
        untried = 0
        for place in range(rules.places):
            planned[renumbered[place]], places[board[place]] = board[place], place
            untried |= (board[place] == GAP) << place
        gaps, home, _, _ = survey(rules, planned, planned_places)
        base = 1000 - _SPLIT_WORTH * count_bits(rules.homes & ~joined)
        while untried:
            gap = lowest_bit(untried)
            untried &= untried - 1
            cards, to = _fits(rules, board, gap), read(renumbered, gap)
            while cards:
                card = lowest_bit(cards)
                cards &= cards - 1
                needed = rules.cards - _most_staying(below, above, card, gap - card)
                if needed > allowed:
                    continue
                origin = read(places, card)
                worth = promise(rules, planned_places, gaps, home, joined, card, to)
                key = hashes[parent] ^ hash_change(0, card, origin, gap)
                score = base + 32 * needed - worth + jitter(key, salt) // 4
                out[count, MOVE] = candidate(score, needed, parent, origin, gap)
                out[count, HASH] = key
                count += 1
    return len(boards), count


@helper
def _fits(rules: Rules, board: Bytes, gap: int) -> int:
    """The cards that this gap takes."""
    cards = 0
    if gap == 0:
        cards |= rules.aces
    elif board[gap - 1] != GAP:
        cards |= after(rules, read(board, gap - 1))
    if gap == rules.places - 1:
        cards |= rules.queens
    elif board[gap + 1] != GAP:
        cards |= before(rules, read(board, gap + 1))
    return cards


@helper
def _worth(board: Bytes, card: int, offset: int) -> int:
    held = read(board, card + offset)
    return _STAYS * (held == card) + (held == GAP)


@helper
def _weigh_plans(rules: Rules, board: Bytes, below: Words, above: Words) -> None:
    """Fill in the worth of the best plans for the first cards, and for the last.

    `below[card, offset]` is for the cards before this one, with at most this offset.
    `above[card, offset]` is for this card and those after it, with at least this offset.
    """
    most = rules.places - rules.cards
    for card in range(rules.cards):
        last = rules.cards - 1 - card
        rising = falling = 0
        for offset in range(most + 1):
            back = most - offset
            rising = max(rising, below[card, offset] + _worth(board, card, offset))
            falling = max(falling, above[last + 1, back] + _worth(board, last, back))
            below[card + 1, offset], above[last, back] = rising, falling


@helper
def _most_staying(below: Words, above: Words, card: int, offset: int) -> int:
    """How many cards can stay where they are, once this card has moved to this offset."""
    best = 0
    for each in range(below.shape[1]):
        best = max(best, below[card, each] + _STAYS * (each == offset) + above[card + 1, each])
    return best // _STAYS


@helper
def _plan(rules: Rules, board: Bytes, above: Words, renumbered: Bytes) -> int:
    """Number the places by the best plan: homes, then the rest. Gives `joined` for `promise`."""
    card, joined = 0, 2 * rules.homes + 1
    for place in range(rules.places):
        offset = place - card
        if card < rules.cards and above[card, offset] == (
            above[card + 1, offset] + _worth(board, card, offset)
        ):
            renumbered[place] = card
            card += 1
        else:
            renumbered[place] = rules.cards + offset
            joined &= ~(1 << card)
    return joined
