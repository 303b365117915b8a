"""Lists and scores the moves on a ring for the beam.

The weights were tuned by a random search, on deals that the benchmark does not use.
"""

from ..candidates import HASH, MOVE, candidate, jitter
from ..jit import Bytes, Words, count_bits, helper, kernel, lowest_bit, read
from ..packing import hash_change
from .board import Rules, fits, survey, waste_of


@kernel
def expand(
    rules: Rules, boards: Bytes, hashes: Words, allowed: int, salt: int, places: Bytes, out: Words
) -> tuple[int, int]:
    count = 0
    for parent in range(len(boards)):
        if count + rules.most_moves > len(out):
            return parent, count
        board = boards[parent]
        gaps, home, cycled, needed = survey(rules, board, places)
        untried = gaps
        while untried:
            gap = lowest_bit(untried)
            untried &= untried - 1
            cards = fits(rules, board, gaps, gap)
            while cards:
                card = lowest_bit(cards)
                cards &= cards - 1
                left = needed - 1 + waste_of(board, cycled, card, gap)
                if left > allowed:
                    continue
                origin = read(places, card)
                worth = promise(rules, places, gaps, home, rules.homes, card, gap)
                key = hashes[parent] ^ hash_change(0, card, origin, gap)
                score = 1000 + 32 * left - worth + jitter(key, salt) // 4
                out[count, MOVE] = candidate(score, left, parent, origin, gap)
                out[count, HASH] = key
                count += 1
    return len(boards), count


@helper
def promise(
    rules: Rules, places: Bytes, gaps: int, home: int, joined: int, moved: int, to: int
) -> int:
    """How good the board is after a move, once every card that can go straight home has gone.

    `joined` has the cards whose home is directly after the previous card's. The table's edges count
    as cards at home, the far one with the number after the last card's.
    """
    origin = read(places, moved)
    places[moved] = to
    gaps ^= 1 << to | 1 << origin
    home = home & ~(1 << moved) | (1 << moved if moved == to else 0)
    already, edge = count_bits(home), _fronts(rules, home, joined)
    while edge & gaps:
        card = lowest_bit(edge & gaps)
        home |= 1 << card
        gaps ^= 1 << card | 1 << read(places, card)
        edge = _fronts(rules, home, joined)
    places[moved], placed = origin, count_bits(home)
    return (
        5 * (placed - already)
        + count_bits(edge) * (64 + 3 * (rules.cards - placed)) // 32
        + 2 * count_bits((edge << 1 | edge >> 1) & gaps)
        + 5 * count_bits(gaps & rules.homes)
        + 8 * count_bits(gaps & gaps >> 1 & rules.homes)
        - 2 * count_bits(home & ~(home << 1))  # This counts the separate runs.
    )


@helper
def _fronts(rules: Rules, home: int, joined: int) -> int:
    return (
        ((home << 1 | 1) & joined | ((home | rules.homes + 1) & joined) >> 1) & rules.homes & ~home
    )
