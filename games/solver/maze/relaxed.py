"""An easier game, which is quick to decide and can be won whenever a game on a ring can.

A card that would make a wasted move is just *lifted*: its place opens, and it counts as lying
wherever it is of most use. A place that has opened stays open, so going home never does harm, and
the order of the moves does not matter. A card goes home once its home is open and it has an anchor:

- its home is 1-1, or next to a card that is home (a *front*); or
- a card that it may lie beside has not moved, and the places between are open; or
- such a card is lifted, and has an open place to lie on that is not its own home.

There is no need to look for an anchor past the board's last place or past a card that is home,
because a front reaches those places anyway.
"""

from ..jit import Bytes, Words, count_bits, helper, lowest_bit, read
from .board import Rules, after, before, fronts

MOST_LIFTS = 2
"""With more lifts than this, deciding this game costs as much as the search that it saves."""
_ANCHORS = 256  # The workspace holds the anchors, then the sets of lifts to try, then a stack.
_WAYS = 320
_FRAME = 5
WORKSPACE = _ANCHORS + _WAYS + MOST_LIFTS * _WAYS * _FRAME


@helper
def is_hopeless(
    rules: Rules, places: Bytes, gaps: int, home: int, cycled: int, lifts: int, work: Words
) -> bool:
    """Whether the easier game is lost, with all cycles lifted and this many cards more."""
    anchors = work[: _list_anchors(rules, places, home, work)]
    ways, stack = work[_ANCHORS:], work[_ANCHORS + _WAYS :]
    opened, lifted, barred, top = gaps | cycled | home, cycled, 0, 0
    home, opened = _play_out(rules, places, anchors, home, opened, lifted)
    while home != rules.homes:
        # No more cards can go home unless some are lifted. Try each set of lifts that would help.
        for index in range(_list_ways(rules, places, anchors, home, opened, lifted, lifts, ways)):
            way = ways[index]
            if way & barred:
                continue
            home_then, opened_then = _play_out(
                rules, places, anchors, home, opened | way, lifted | way
            )
            if home_then == rules.homes:
                return False
            if count_bits(way) < lifts:
                stack[top], stack[top + 1], stack[top + 2] = home_then, opened_then, lifted | way
                stack[top + 3], stack[top + 4] = barred, lifts - count_bits(way)
                top += _FRAME
            if count_bits(way) == 1:
                barred |= way  # Every set of lifts that includes this one is now covered.
        if not top:
            return True
        top -= _FRAME
        home, opened, lifted = stack[top], stack[top + 1], stack[top + 2]
        barred, lifts = stack[top + 3], stack[top + 4]
    return False


@helper
def _play_out(
    rules: Rules, places: Bytes, anchors: Words, home: int, opened: int, lifted: int
) -> tuple[int, int]:
    """Send home all that can go. Gives the cards at home and the open places."""
    ready = fronts(rules, home) & opened
    while True:
        while ready:
            card = lowest_bit(ready)
            home |= 1 << card
            opened |= 1 << read(places, card)
            ready = (ready & ready - 1 | fronts(rules, home)) & opened
        for index in range(0, len(anchors), 2):
            ready |= 0 if anchors[index + 1] & ~opened else anchors[index]
        spare = opened & ~home
        for side in range(2):
            cards = _with_room(rules, spare, spare, spare, side)
            while cards:
                card = lowest_bit(cards)
                cards &= cards - 1
                ready |= 1 << card if _places_of(places, _beside(rules, card, side)) & lifted else 0
        ready &= ~home
        if not ready:
            return home, opened


@helper
def _list_ways(
    rules: Rules,
    places: Bytes,
    anchors: Words,
    home: int,
    opened: int,
    lifted: int,
    lifts: int,
    ways: Words,
) -> int:
    """List the sets of at most `lifts` places whose lifting would let some card go home."""
    end, blocked = 0, fronts(rules, home) if lifts else 0
    while blocked:
        ways[end] = blocked & -blocked
        blocked &= blocked - 1
        end += 1
    for index in range(0, len(anchors), 2):
        ways[end] = anchors[index + 1] & ~opened
        end += (count_bits(ways[end]) <= lifts) & (anchors[index + 1] & home == 0)
    free, spare = rules.table & ~home, opened & ~home
    for side in range(2):
        if lifts < 2:
            cards = _with_room(rules, free, spare, spare, side) | _with_room(
                rules, spare, free, spare, side
            )
            cards |= _with_room(rules, spare, spare, free, side)
        else:
            cards = _with_room(rules, free, free, free, side)
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            closed, others = _room_for(rules, card, side) & ~opened, _beside(rules, card, side)
            while others:
                ways[end] = closed | 1 << read(places, lowest_bit(others)) & ~lifted
                others &= others - 1
                end += count_bits(ways[end]) <= lifts
    return end


@helper
def _list_anchors(rules: Rules, places: Bytes, home: int, work: Words) -> int:
    """List pairs: a card with an unmoved anchor in reach, and the places that must be open."""
    end = 0
    for side in range(2):
        wild = rules.queens if side else rules.aces
        cards = rules.homes & ~home & ~wild
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            end = _note_anchor(
                rules, work, end, card, read(places, card + 2 * side - 1), side, home
            )
        for suit in range(4):
            card = suit * rules.ranks + (rules.ranks - 1) * side
            for other in range(4):
                place = read(places, other * rules.ranks + (rules.ranks - 1) * (1 - side))
                end = _note_anchor(rules, work, end, card, place, side, home)
    return end


@helper
def _note_anchor(
    rules: Rules, work: Words, end: int, card: int, place: int, side: int, home: int
) -> int:
    reach = rules.places - rules.cards  # There are only so many gaps to look past.
    between = (1 << place) - (1 << card) if side else (2 << card) - (2 << place)
    work[end], work[end + 1] = 1 << card, between
    return end + 2 * ((between > 0) & (count_bits(between) <= reach) & (between & home == 0))


@helper
def _beside(rules: Rules, card: int, side: int) -> int:
    """The cards that may lie on its left (side 0) or its right (side 1)."""
    return after(rules, card) if side else before(rules, card)


@helper
def _room_for(rules: Rules, card: int, side: int) -> int:
    """The places from a card's home to the nearest one where a lifted anchor would not be home."""
    bit = 1 << card
    if side:
        return bit | bit << 1 | (bit & ~rules.queens) << 2
    return bit | bit >> 1 | (bit & ~rules.aces) >> 2


@helper
def _with_room(rules: Rules, first: int, second: int, third: int, side: int) -> int:
    """The cards for which the places of `_room_for` are in these sets, from the home outwards."""
    if side:
        return first & second >> 1 & (third >> 2 | rules.queens) & rules.homes
    return first & second << 1 & (third << 2 | rules.aces) & rules.homes


@helper
def _places_of(places: Bytes, cards: int) -> int:
    found = 0
    while cards:
        found |= 1 << read(places, lowest_bit(cards))
        cards &= cards - 1
    return found
