"""Reading each row of a schedule into an `Entry`."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from games import engine
from games.challenges.deals import read_layout
from games.lib.errors import InvalidError
from games.models.challenge import OPTIONS
from games.titles import bad_seed

from .columns import meaning
from .dates import Order, read_datetime
from .sheets import AutoConverted, BrokenFormula, Sheet

T = TypeVar("T")


@dataclass
class Entry:
    """What one row asks for. A field is None if its cell is empty or invalid."""

    row: int
    faults: list[str] = field(default_factory=list)
    needs_order: bool = False
    """Whether one of the faults is a date that could be day first or month first."""
    game: str | None = None
    is_daily: bool = False
    opens_at: datetime | None = None
    closes_at: datetime | None = None
    title: str | None = None
    slug: str | None = None
    seed: str | None = None
    layout: engine.Board | None = None
    options: dict[str, bool] = field(default_factory=dict)


def read_entries(sheet: Sheet, order: Order) -> list[Entry]:
    columns = [meaning("heading", heading) for heading in sheet.header]
    for name, count in Counter(filter(None, columns)).items():
        if count > 1:
            same = [text for text, each in zip(sheet.header, columns, strict=True) if each == name]
            message = _("These columns mean the same, so keep only one: %s.") % ", ".join(same)
            raise InvalidError("bad_schedule", message)
    return [_RowReader(number, cells, sheet.header).read(order) for number, cells in sheet.rows]


def ignored_columns(sheet: Sheet) -> list[str]:
    return [heading for heading in sheet.header if heading and not meaning("heading", heading)]


class _RowReader:
    def __init__(self, number: int, cells: list[str], header: list[str]) -> None:
        self._entry = Entry(number)
        padded = [*cells, *[""] * len(header)]
        self._cells = {
            meaning("heading", heading): (heading, cell)
            for heading, cell in zip(header, padded, strict=False)
        }
        last = max(index for index, heading in enumerate(header) if heading)
        if any(cell.strip() for cell in cells[last + 1 :]):
            self._entry.faults.append(_("It has more cells than there are headings."))

    def read(self, order: Order) -> Entry:
        entry = self._entry
        entry.game = game = self._read_cell("game", _game, required=True)
        self._read_times(order)
        entry.is_daily = self._read_cell("kind", _kind) == "daily"
        entry.title = self._read_cell("title", lambda text: " ".join(text.split()))
        entry.slug = self._read_cell("slug", str.strip)
        entry.seed = self._read_cell("seed", _seed)
        if game:
            rules = engine.get_game(game)
            entry.layout = self._read_cell("layout", lambda text: read_layout(rules, text))
        for name in OPTIONS:
            if name in self._cells:
                entry.options[name] = bool(self._read_cell(name, _answer))
        return entry

    def _read_times(self, order: Order) -> None:
        """Read the opening and closing.

        If one column has the date, the others may be bare times.
        """
        entry, filled = self._entry, {name for name, pair in self._cells.items() if pair[1].strip()}
        first = "day" if "day" in filled or "opens" not in self._cells else "opens"
        entry.opens_at = self._read_cell(
            first, lambda text: read_datetime(text, order), required=True
        )
        if entry.opens_at is None:
            return
        day = timezone.localdate(entry.opens_at)
        if first == "day":
            opens_at = self._read_cell("opens", lambda text: read_datetime(text, order, on=day))
            if opens_at and timezone.localdate(opens_at) != day:
                entry.faults.append(_("Its date and its opening are on different days."))
            entry.opens_at = opens_at or entry.opens_at
        entry.closes_at = self._read_cell(
            "closes", lambda text: read_datetime(text, order, on=day, ends=True)
        )

    def _read_cell(
        self, name: str, read: Callable[[str], T], *, required: bool = False
    ) -> T | None:
        """Return a cell's value, or None. An invalid cell adds a fault to the entry."""
        heading, cell = self._cells.get(name, ("", ""))
        try:
            if isinstance(cell, BrokenFormula):
                raise ValidationError(_("That formula has no value. Recalculate, and save again."))
            if cell.strip():
                return read(cell)
            if required:
                raise ValidationError(_("It must be filled in."))
        except (ValidationError, InvalidError) as error:
            self._entry.needs_order |= error.code == "ambiguous"
            problem = error.messages[0] if isinstance(error, ValidationError) else error.message
            shown = "" if name == "layout" or not cell.strip() else f" “{cell.strip()[:40]}”"
            self._entry.faults.append(f"{heading}{shown}: {problem}")
        return None


def _game(text: str) -> str:
    return _lookup("game", text, _("Write Rush Hour or Maze."))


def _kind(text: str) -> str:
    return _lookup("kind", text, _("Write daily or custom."))


def _answer(text: str) -> bool:
    return _lookup("answer", text, _("Write yes or no.")) == "yes"


def _lookup(kind: str, text: str, error_message: str) -> str:
    found = meaning(kind, text)
    if found is None:
        raise ValidationError(error_message)
    return found


def _seed(text: str) -> str:
    if isinstance(text, AutoConverted) or re.fullmatch(r"\d(?:[.,]\d+)?E\+\d+", text.strip()):
        raise ValidationError(
            _("It was taken for a number or a date. Make the column text, and retype it.")
        )
    try:
        return engine.clean_seed(text)
    except engine.NotationError:
        raise ValidationError(bad_seed()) from None
