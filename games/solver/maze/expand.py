"""Lists and scores Maze's moves for the beam.

The weights were tuned by a random search, on deals that the benchmark does not use.
"""

from ..candidates import HASH, MOVE, candidate, jitter
from ..jit import Bytes, Words, count_bits, helper, kernel, lowest_bit, read
from ..packing import CARDS, hash_change
from .board import HOMES, MOST_MOVES, fits, fronts, survey, waste_of


@kernel
def expand(
    boards: Bytes, hashes: Words, allowed: int, salt: int, places: Bytes, out: Words
) -> tuple[int, int]:
    count = 0
    for parent in range(len(boards)):
        if count + MOST_MOVES > len(out):
            return parent, count
        board = boards[parent]
        gaps, home, cycled, needed = survey(board, places)
        untried = gaps
        while untried:
            gap = lowest_bit(untried)
            untried &= untried - 1
            cards = fits(board, gaps, gap)
            while cards:
                card = lowest_bit(cards)
                cards &= cards - 1
                left = needed - 1 + waste_of(board, cycled, card, gap)
                if left > allowed:
                    continue
                origin = read(places, card)
                places[card] = gap
                home_after = home & ~(1 << card) | (1 << card if card == gap else 0)
                promise = _promise(places, gaps ^ 1 << gap ^ 1 << origin, home_after)
                places[card] = origin
                key = hashes[parent] ^ hash_change(0, card, origin, gap)
                score = 1000 + 32 * left - promise + jitter(key, salt) // 4
                out[count, MOVE] = candidate(score, left, parent, origin, gap)
                out[count, HASH] = key
                count += 1
    return len(boards), count


@helper
def _promise(places: Bytes, gaps: int, home: int) -> int:
    """How good the board is once every card that can go straight home has gone."""
    already = count_bits(home)
    while fronts(home) & gaps:
        card = lowest_bit(fronts(home) & gaps)
        home |= 1 << card
        gaps ^= 1 << card | 1 << read(places, card)
    edge, placed = fronts(home), count_bits(home)
    return (
        5 * (placed - already)
        + count_bits(edge) * (64 + 3 * (CARDS - placed)) // 32
        + 2 * count_bits((edge << 1 | edge >> 1) & gaps)
        + 5 * count_bits(gaps & HOMES)
        + 8 * count_bits(gaps & gaps >> 1 & HOMES)
        - 2 * count_bits(home & ~(home << 1))  # This counts the separate runs.
    )
