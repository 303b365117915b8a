"""Spelling a board in other ways, without the help of the code that reads it."""

from games.engine import get_game, shuffle

SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))
RUSSIAN_SUITS = dict(zip("SHDC", "ПЧБК", strict=True))
RUSSIAN_RANKS = {"A": "Т", "J": "В", "Q": "Д", "K": "К", "T": "10"}


def russian(card):
    return RUSSIAN_SUITS[card[1]] + RUSSIAN_RANKS.get(card[0], card[0])


def spell(game, seed, card=str, gap="--", between=" ", is_short=False):
    """A seed's deal, a row a line. With no `gap`, the aces or kings are left in."""
    rules = get_game(game)
    if rules.removed:
        places = [
            gap if gap is not None and each in rules.removed else card(each)
            for each in shuffle(game, seed, 0)
            if each in rules.pack
        ]
    else:
        written_gap = "--" if gap is None else gap
        places = [written_gap if each == "--" else card(each) for each in rules.deal(seed)]
    for place in rules.undealt:
        places.insert(place, None if is_short else "--" if gap is None else gap)
    rows = rules.split_rows(places)
    return "\n".join(between.join(each for each in row if each is not None) for row in rows)
