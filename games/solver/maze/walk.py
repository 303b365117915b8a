"""The depth-first walk that tries every sequence of moves within a budget of waste."""

from ..jit import Bytes, Words, helper, kernel, lowest_bit, prefetch, read
from ..packing import GAP, hash_change, shift_of
from .board import Rules, cycle_of, fits, waste_of
from .relaxed import is_hopeless

# The columns of a walk's stack, which has a row for each board from the root to the present one.
# The board's moves fill the rest of the row, from MOVES on.
GAPS, HOME, CYCLED, BUDGET, HASH, CHECK, SHIFT, NEXT, END, MOVES = range(10)
UNLISTED = -1

FINISHED, PAUSED, SOLVED = range(3)
BUCKET = 8
_BUDGET_BITS = 63


@kernel
def walk(
    rules: Rules,
    board: Bytes,
    places: Bytes,
    stack: Words,
    depth: int,
    table: Words,
    work: Words,
    most_lifts: int,
    own_above: int,
    salt: int,
    steps: int,
) -> tuple[int, int]:
    """Go on from `stack[depth]` for some steps. Gives the outcome and the depth reached.

    A board is claimed in the shared table on entry, and other threads then pass it by. Those with a
    budget above `own_above` are claimed under this walk's `salt`: so every thread goes through the
    top of the tree, and they divide what hangs below it.

    A board with a budget of at most `most_lifts` is left at once if the easier game is lost there.
    """
    for _ in range(steps):
        here = stack[depth]
        if here[NEXT] == UNLISTED:
            if here[HOME] == rules.homes:
                return SOLVED, depth
            here[NEXT] = here[END] = MOVES
            if here[BUDGET] > most_lifts or not is_hopeless(
                rules, places, here[GAPS], here[HOME], here[CYCLED], here[BUDGET], work
            ):
                _list_moves(rules, board, places, here, table)
        if here[NEXT] == here[END]:
            if depth == 0:
                return FINISHED, 0
            _move(board, places, here[SHIFT] & 63, here[SHIFT] >> 6)
            depth -= 1
            continue

        move = here[here[NEXT]]
        here[NEXT] += 1
        waste, origin, gap = move >> 12, move >> 6 & 63, move & 63
        card, budget = read(board, origin), here[BUDGET] - waste
        key = here[HASH] ^ hash_change(0, card, origin, gap)
        check = here[CHECK] ^ hash_change(1, card, origin, gap)
        if not _claim(table, key, check ^ salt if budget > own_above else check, budget):
            continue

        cycled = here[CYCLED]
        if cycled >> card & 1:
            cycled ^= cycle_of(board, card)
        _move(board, places, origin, gap)
        if waste == 2 and origin != card:
            cycled |= cycle_of(board, card)
        depth += 1
        there = stack[depth]
        there[GAPS] = here[GAPS] ^ 1 << gap ^ 1 << origin
        there[HOME] = here[HOME] & ~(1 << card) | (1 << card if card == gap else 0)
        there[CYCLED], there[BUDGET], there[HASH], there[CHECK] = cycled, budget, key, check
        there[SHIFT], there[NEXT] = move & 4095, UNLISTED
    return PAUSED, depth


@helper
def _list_moves(rules: Rules, board: Bytes, places: Bytes, here: Words, table: Words) -> None:
    gaps, cycled, budget = here[GAPS], here[CYCLED], here[BUDGET]
    end, untried = MOVES, gaps
    while untried:
        gap = lowest_bit(untried)
        untried &= untried - 1
        cards = fits(rules, board, gaps, gap)
        if budget == 0:
            cards &= cycled | 1 << gap
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            origin = read(places, card)
            waste = waste_of(board, cycled, card, gap)
            if waste > budget:
                continue
            prefetch(table, _bucket(table, here[HASH] ^ hash_change(0, card, origin, gap)))
            here[end] = waste << 12 | shift_of(origin, gap)
            end += 1
    here[NEXT], here[END] = MOVES, end


@helper
def _move(board: Bytes, places: Bytes, origin: int, to: int) -> None:
    card = board[origin]
    board[to], board[origin], places[card] = card, GAP, to


@helper
def _bucket(table: Words, key: int) -> int:
    return ((key & 0x7FFFFFFF) * (len(table) // BUCKET) >> 31) * BUCKET


@helper
def _claim(table: Words, key: int, check: int, budget: int) -> bool:
    """Record a visit with this budget, unless there has been one with as much.

    An entry is one word, so threads need no lock: a lost write only costs a second visit. When a
    bucket is full, the entry with the smallest budget is replaced.
    """
    first, name = _bucket(table, key), check & ~_BUDGET_BITS
    weakest, least = first, _BUDGET_BITS + 1
    for slot in range(first, first + BUCKET):
        entry = table[slot]
        held = entry & _BUDGET_BITS
        if entry ^ held == name:
            if held > budget:
                return False
            weakest = slot
            break
        if held < least:
            weakest, least = slot, held
            if held == 0:
                break
    table[weakest] = name | min(budget + 1, _BUDGET_BITS)
    return True
