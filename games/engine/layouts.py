"""Reading a board as people type or save it. docs/layouts.md lists the accepted forms."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from .cards import GAP, Board, Card, format_board
from .errors import NotationError
from .game import Game
from .layout_formats import layouts_in_json, printed_lines, without_margins
from .rush_hour import RushHourGame
from .spellings import WORD, card_of, is_lookalike, plain
from .text import printable

MAX_LENGTH = 10_000
_MAX_FAULTS = 8
_TERMINAL_CODE = re.compile(rb"\x1b\[[\d;]*[A-Za-z]")  # Programs print suits in colour.

gettext_noop = str  # This only marks a message for translation. The caller translates it.


class Fault(NamedTuple):
    """One mistake in a layout: an untranslated message, and the values for its placeholders."""

    message: str
    values: dict[str, object]


class LayoutError(NotationError):
    def __init__(self, *faults: Fault) -> None:
        self.faults = faults[:_MAX_FAULTS]
        super().__init__(" ".join(message % values for message, values in self.faults))


def _fault(message: str, **values: object) -> Fault:
    return Fault(message, values)


_NO_CARDS = gettext_noop("That is not text with cards in it. Write a card as TD, and a gap as --.")
_TOO_LONG = gettext_noop("That is too long to be a layout.")
_SEVERAL = gettext_noop("That holds several layouts. Keep only one.")
_UNKNOWN = gettext_noop("Row %(row)s, column %(column)s has “%(word)s”, which is no card.")
_ALPHABET = gettext_noop("Row %(row)s, column %(column)s has “%(word)s”, in the wrong alphabet.")
_DUPLICATE = gettext_noop("Row %(row)s, column %(column)s has %(word)s again, after %(first)s.")
_NOT_IN_PACK = gettext_noop("Row %(row)s, column %(column)s has %(word)s, which this game lacks.")
_ACE_MUST_HEAD = gettext_noop("Row %(row)s must begin with an ace.")
_MISSING = gettext_noop("Missing: %(cards)s.")
_MISSING_AT = gettext_noop("Missing: %(cards)s. There are gaps at %(gaps)s.")
_ROW_LENGTH = gettext_noop("Row %(row)s has %(count)s places, not %(wanted)s.")
_SHAPE = gettext_noop("This layout needs %(rows)s rows and %(size)s places, not %(count)s.")
_UNCLEAR_EDGES = gettext_noop(
    "Empty cells on both sides leave the gaps unclear. Write each gap as --."
)


def read_layout(game: Game, data: bytes | str) -> Board:
    """Read a board from text or a file's bytes. A wrong or unclear one raises `LayoutError`."""
    text = _decode(data) if isinstance(data, bytes) else data
    if len(text) > MAX_LENGTH:
        raise LayoutError(_fault(_TOO_LONG))
    text = plain(text)
    text, *others = layouts_in_json(text, game.rows * game.columns) or [text]
    if others:
        raise LayoutError(_fault(_SEVERAL))
    lines = without_margins(_without_titles(game, printed_lines(text)))
    if not lines:
        raise LayoutError(_fault(_NO_CARDS))

    words = [WORD.findall(line) for line in lines]
    rows, faults = _arrange_rows(game, _split_cells(game, lines))
    if faults and not _arrange_rows(game, words)[1]:
        # The words alone fit, so the extra separators align the columns and are not gaps.
        rows, faults = _arrange_rows(game, words)
    faults += _card_faults(game, rows, has_right_shape=not faults)
    if faults:
        raise LayoutError(*faults)
    cards = (_card(word) for row in rows for word in row)
    board = tuple(GAP if card in game.removed else str(card) for card in cards)
    if isinstance(game, RushHourGame) and (headless := game.rows_without_their_ace(board)):
        raise LayoutError(*(_fault(_ACE_MUST_HEAD, row=row + 1) for row in headless))
    return game.parse_board(format_board(board))


def _decode(data: bytes) -> str:
    # This is imported here so that importing the engine loads only the standard library.
    from games.lib.text import decode

    return decode(_TERMINAL_CODE.sub(b"", data)) or ""


def _without_titles(game: Game, lines: list[str]) -> list[str]:
    titles = len(list(takewhile(_is_title, lines)))
    lacks_cards = len(WORD.findall(" ".join(lines[titles:]))) < game.cards
    if lacks_cards and len(lines) - titles < game.rows <= len(lines):
        titles = len(lines) - game.rows  # Some of the "titles" are badly mistyped rows of cards.
    return lines[titles:]


def _card(word: str) -> Card | None:
    return card_of(word) if word else GAP


def _is_title(line: str) -> bool:
    words = WORD.findall(line)
    return 2 * sum(card_of(word) is not None for word in words) <= len(words)


def _split_cells(game: Game, lines: list[str]) -> list[list[str]]:
    """Split each line into words, with "" for an empty cell.

    Tabs separate cells only if the text has no commas or semicolons.
    """
    separator = "[,;]" if any(re.search("[,;]", line) for line in lines) else "\t"
    cells = [[WORD.findall(cell) for cell in re.split(separator, line)] for line in lines]
    rows = [[word for cell in line for word in cell or [""]] for line in cells]
    is_grid = all(len(line) == game.columns for line in (*cells, *rows))
    if not is_grid and any(card_of(word) in (GAP, *game.removed) for row in rows for word in row):
        # This layout writes its gaps out, so an empty cell at either end of a row is not a gap.
        return [
            row[_leading_blanks(row) : len(row) - _leading_blanks(reversed(row))] for row in rows
        ]
    return rows


def _leading_blanks(words: Iterable[str]) -> int:
    """Count the empty cells before the first word."""
    return len(list(takewhile("".__eq__, words)))


def _arrange_rows(game: Game, lines: list[list[str]]) -> tuple[list[list[str]], list[Fault]]:
    """Arrange the words into the board's rows, and report any row of the wrong length."""
    is_wrapped = len({*map(len, lines[:-1])}) == 1 and len(lines[0]) > game.columns > len(lines[-1])
    if len(lines) != game.rows or (is_wrapped and all(map(all, lines))):
        return _cut_into_rows(game, lines)
    extra_columns = max(map(len, lines[2:])) - game.columns
    if extra_columns > 0:
        # A spreadsheet may have empty columns, or each row may end in a separator.
        before = min(map(_leading_blanks, lines))
        after = min(_leading_blanks(reversed(line)) for line in lines)
        if before and after and before + after > extra_columns:
            return lines, [_fault(_UNCLEAR_EDGES)]
        start, end = min(before, extra_columns), min(after, extra_columns)
        lines = [line[start : len(line) - end] for line in lines]

    short = [place // game.columns for place in game.undealt]
    # A row that ends in an undealt place may leave that place out. If only some such rows do, a
    # place may have been dropped or added by mistake, so the rows' last places must confirm it.
    are_all_short = all(len(lines[index]) == game.columns - 1 for index in short)
    may_pad = are_all_short or all(
        (_card(lines[index][-1]) == GAP) == (len(lines[index]) == game.columns) for index in short
    )
    rows, faults = [], []
    for index, row in enumerate(lines):
        if index in short and len(row) == game.columns - 1 and may_pad:
            row = [*row, ""]
        if len(row) != game.columns:
            faults.append(_fault(_ROW_LENGTH, row=index + 1, count=len(row), wanted=game.columns))
        rows.append(row)
    return rows, faults


def _cut_into_rows(game: Game, lines: list[list[str]]) -> tuple[list[list[str]], list[Fault]]:
    """Cut the words into rows in reading order, however many lines they were written on."""
    places, size = [word for line in lines for word in line], game.rows * game.columns
    if len(lines) == 1 and len(places) == size - len(game.undealt):
        for place in game.undealt:
            places.insert(place, "")
    if len(places) != size or (len(lines) > 1 and not all(places)):
        return lines, [_fault(_SHAPE, rows=game.rows, size=size, count=sum(map(bool, places)))]
    return [places[start : start + game.columns] for start in range(0, size, game.columns)], []


def _card_faults(game: Game, rows: list[list[str]], *, has_right_shape: bool) -> list[Fault]:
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
            elif card not in game.pack:
                faults.append(_fault(_NOT_IN_PACK, row=row, column=column, word=word))
            elif card in found:
                faults.append(
                    _fault(_DUPLICATE, row=row, column=column, word=word, first=found[card])
                )
            else:
                found[card] = place
    missing = [card for card in game.pack if card not in found and card not in game.removed]
    if missing and len(missing) <= 2 * game.columns:
        # If nothing else is wrong, a missing card belongs in one of the gaps.
        message = _MISSING_AT if has_right_shape and not faults else _MISSING
        faults.append(_fault(message, cards=", ".join(missing), gaps=", ".join(gaps)))
    elif missing and has_right_shape and not faults:
        faults.append(_fault(_NO_CARDS))
    return faults
