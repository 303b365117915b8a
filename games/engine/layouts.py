"""Reading a board as people type or save it. docs/layouts.md lists what is understood."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from .cards import DECK, GAP, Board, Card, format_board
from .errors import NotationError
from .game import Game
from .spellings import card_of, is_lookalike, plain
from .text import decode, printable

MAX_LENGTH = 10_000
_MOST_FAULTS = 8
_WORD = re.compile(r"[^\s,;\"']+")

gettext_noop = str  # Marks a message for translation, which is for the caller to do.


class Fault(NamedTuple):
    message: str
    values: dict[str, object]


class LayoutError(NotationError):
    def __init__(self, *faults: Fault) -> None:
        self.faults = faults[:_MOST_FAULTS]
        super().__init__(" ".join(message % values for message, values in self.faults))


def _fault(message: str, **values: object) -> Fault:
    return Fault(message, values)


_NO_CARDS = gettext_noop("That is not text with cards in it. Write a card as TD, and a gap as --.")
_TOO_LONG = gettext_noop("That is too long to be a layout.")
_UNKNOWN = gettext_noop("Row %(row)s, column %(column)s has “%(word)s”, which is no card.")
_ALPHABET = gettext_noop("Row %(row)s, column %(column)s has “%(word)s”, in the wrong alphabet.")
_DOUBLED = gettext_noop("Row %(row)s, column %(column)s has %(word)s again, after %(first)s.")
_MISSING = gettext_noop("Missing: %(cards)s.")
_MISSING_AT = gettext_noop("Missing: %(cards)s. There are gaps at %(gaps)s.")
_ROW_LENGTH = gettext_noop("Row %(row)s has %(count)s places, not %(wanted)s.")
_SHAPE = gettext_noop("This layout needs %(rows)s rows and %(size)s places, not %(count)s.")
_EDGES = gettext_noop("Empty cells on both sides leave the gaps unclear. Write each gap as --.")


def read_layout(game: Game, data: bytes | str) -> Board:
    """The board that a file or a text spells. Raises `LayoutError`, and never guesses."""
    text = decode(data) if isinstance(data, bytes) else data
    if text and len(text) > MAX_LENGTH:
        raise LayoutError(_fault(_TOO_LONG))
    lines = [line for line in plain(text or "").splitlines() if _WORD.search(line)]
    titles = len(list(takewhile(_is_title, lines)))
    is_short = len(_WORD.findall(" ".join(lines[titles:]))) < len(DECK) - len(game.removed)
    if is_short and len(lines) - titles < game.rows <= len(lines):
        titles = len(lines) - game.rows  # Rows that are too mistyped to look like rows.
    lines = lines[titles:]
    if not lines:
        raise LayoutError(_fault(_NO_CARDS))

    words = [_WORD.findall(line) for line in lines]
    rows, faults = _shaped(game, _cells(game, lines))
    if faults and not _shaped(game, words)[1]:  # The separators were only there to line it up.
        rows, faults = _shaped(game, words)
    faults += _card_faults(game, rows, is_whole=not faults)
    if faults:
        raise LayoutError(*faults)
    cards = (_card(word) for row in rows for word in row)
    board = tuple(GAP if card in game.removed else str(card) for card in cards)
    return game.parse_board(format_board(board))


def _card(word: str) -> Card | None:
    return card_of(word) if word else GAP


def _is_title(line: str) -> bool:
    words = _WORD.findall(line)
    return 2 * sum(card_of(word) is not None for word in words) <= len(words)


def _cells(game: Game, lines: list[str]) -> list[list[str]]:
    """Each line's words, with "" for an empty cell. Beside commas, a tab is only a space."""
    separator = "[,;]" if any(re.search("[,;]", line) for line in lines) else "\t"
    cells = [[_WORD.findall(cell) for cell in re.split(separator, line)] for line in lines]
    rows = [[word for cell in line for word in cell or [""]] for line in cells]
    is_grid = all(len(line) == game.columns for line in (*cells, *rows))
    if not is_grid and any(card_of(word) in (GAP, *game.removed) for row in rows for word in row):
        # Where gaps are written out, a separator at a line's end is more likely a stray one.
        return [row[_empty(row) : len(row) - _empty(reversed(row))] for row in rows]
    return rows


def _empty(words: Iterable[str]) -> int:
    """How many empty cells come first."""
    return len(list(takewhile("".__eq__, words)))


def _shaped(game: Game, lines: list[list[str]]) -> tuple[list[list[str]], list[Fault]]:
    """The board's rows, and what is wrong with their lengths."""
    is_wrapped = len({*map(len, lines[:-1])}) == 1 and len(lines[0]) > game.columns > len(lines[-1])
    if len(lines) != game.rows or (is_wrapped and all(map(all, lines))):
        return _folded(game, lines)
    spare = max(map(len, lines[2:])) - game.columns
    if spare > 0:  # Empty columns beside a spreadsheet's cards, or a separator after each row.
        before = min(map(_empty, lines))
        after = min(_empty(reversed(line)) for line in lines)
        if before and after and before + after > spare:
            return lines, [_fault(_EDGES)]
        start, end = min(before, spare), min(after, spare)
        lines = [line[start : len(line) - end] for line in lines]

    short = [place // game.columns for place in game.undealt]
    # Beside a full row, a short one may have lost a gap, or the full one gained a place.
    are_all_short = all(len(lines[index]) == game.columns - 1 for index in short)
    is_plain = are_all_short or all(
        (_card(lines[index][-1]) == GAP) == (len(lines[index]) == game.columns) for index in short
    )
    rows, faults = [], []
    for index, row in enumerate(lines):
        if index in short and len(row) == game.columns - 1 and is_plain:
            row = [*row, ""]
        if len(row) != game.columns:
            faults.append(_fault(_ROW_LENGTH, row=index + 1, count=len(row), wanted=game.columns))
        rows.append(row)
    return rows, faults


def _folded(game: Game, lines: list[list[str]]) -> tuple[list[list[str]], list[Fault]]:
    """The places in reading order, on one line or on any number."""
    places, size = [word for line in lines for word in line], game.rows * game.columns
    if len(lines) == 1 and len(places) == size - len(game.undealt):
        for place in game.undealt:
            places.insert(place, "")
    if len(places) != size or (len(lines) > 1 and not all(places)):
        return lines, [_fault(_SHAPE, rows=game.rows, size=size, count=sum(map(bool, places)))]
    return [places[start : start + game.columns] for start in range(0, size, game.columns)], []


def _card_faults(game: Game, rows: list[list[str]], *, is_whole: bool) -> list[Fault]:
    faults, gaps = [], []
    found: dict[Card, str] = {}
    for row, words in enumerate(rows, start=1):
        for column, word in enumerate(words, start=1):
            card, place = _card(word), f"{row}-{column}"
            if card is None:
                message = _ALPHABET if is_lookalike(word) else _UNKNOWN
                faults.append(_fault(message, row=row, column=column, word=printable(word[:20])))
            elif card == GAP:
                gaps.append(place)
            elif card in found:
                faults.append(
                    _fault(_DOUBLED, row=row, column=column, word=word, first=found[card])
                )
            else:
                found[card] = place
    missing = [card for card in DECK if card not in found and card not in game.removed]
    if missing and len(missing) <= 2 * game.columns:
        # With nothing else amiss, a missing card lies under one of the gaps.
        message = _MISSING_AT if is_whole and not faults else _MISSING
        faults.append(_fault(message, cards=", ".join(missing), gaps=", ".join(gaps)))
    elif missing and is_whole and not faults:
        faults.append(_fault(_NO_CARDS))
    return faults
