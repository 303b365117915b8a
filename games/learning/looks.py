"""Each game's colour and icon. Both follow from the catalogue, so a new game needs no art."""

from collections import defaultdict
from functools import cache

from django.utils.html import format_html, format_html_join

from games.engine import GAMES, DeclaredGame

from .guides import guide_to

COLOURS = 12
"""How many `colour-N` classes site.css has."""

_CARD = "m2 0h8a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2v-12a2 2 0 0 1 2-2z"
_STEP_ACROSS, _STEP_DOWN, _SPACE = 14, 18, 2
_MARGIN = 8
_CLASSES = {"#": "in-order", "o": "loose", ".": "open"}
# A spade, a heart and a club, each drawn from the corner of its card.
_PIPS = (
    ("black", "m6 4c-1 2-3.4 3-3.4 4.9 0 1.7 2 2.1 3 1l-.8 2.1h2.4l-.8-2.1"
     "c1 1.1 3 .7 3-1 0-1.9-2.4-2.9-3.4-4.9z"),
    ("red", "m6 11.7c-1-2-3.5-3.2-3.5-5.2 0-2.2 2.8-2.5 3.5-.4"
     ".7-2.1 3.5-1.8 3.5.4 0 2-2.5 3.2-3.5 5.2z"),
    ("black", "m6 4.2a1.7 1.7 0 0 0-1.2 2.9 1.8 1.8 0 1 0 .8 2.6l-.8 2.3h2.4"
     "l-.8-2.3a1.8 1.8 0 1 0 .8-2.6 1.7 1.7 0 0 0-1.2-2.9z"),
)  # fmt: skip


def colour_of(game: DeclaredGame) -> str:
    """The class that gives an element and its contents this game's colours."""
    return f"colour-{[*GAMES].index(game.name) % COLOURS}"


@cache
def icon_of(game: DeclaredGame) -> str:
    """A square SVG of the sketch in the game's guide. The cards in order have a suit a row."""
    rows = guide_to(game).sketch()
    paths: defaultdict[str, str] = defaultdict(str)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            corner = f"M{x * _STEP_ACROSS} {y * _STEP_DOWN}"
            if mark in _CLASSES:
                paths[_CLASSES[mark]] += corner + _CARD
            if mark == "#":
                colour, pip = _PIPS[y % len(_PIPS)]
                paths[colour] += corner + pip
    width, height = len(rows[0]) * _STEP_ACROSS - _SPACE, len(rows) * _STEP_DOWN - _SPACE
    side = max(width, height) + 2 * _MARGIN
    return format_html(
        '<svg class="game-icon {}" viewBox="{}" width="44" height="44" aria-hidden="true">{}</svg>',
        colour_of(game),
        f"{(width - side) // 2} {(height - side) // 2} {side} {side}",
        format_html_join("", '<path class="{}" d="{}"/>', paths.items()),
    )
