"""What each row of a schedule asks for."""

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
from .dates import Order, read_moment
from .sheets import Broken, Converted, Sheet

T = TypeVar("T")


@dataclass
class Entry:
    """A value is None where its cell is empty, or has a fault."""

    row: int
    faults: list[str] = field(default_factory=list)
    needs_order: bool = False
    """Whether a fault is a date that could be read two ways."""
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
    return [_Row(number, cells, sheet.header).read(order) for number, cells in sheet.rows]


def ignored_columns(sheet: Sheet) -> list[str]:
    return [heading for heading in sheet.header if heading and not meaning("heading", heading)]


class _Row:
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
        entry.game = game = self._take("game", _game, is_needed=True)
        self._read_times(order)
        entry.is_daily = self._take("kind", _kind) == "daily"
        entry.title = self._take("title", lambda text: " ".join(text.split()))
        entry.slug = self._take("slug", str.strip)
        entry.seed = self._take("seed", _seed)
        if game:
            rules = engine.get_game(game)
            entry.layout = self._take("layout", lambda text: read_layout(rules, text))
        for name in OPTIONS:
            if name in self._cells:
                entry.options[name] = bool(self._take(name, _answer))
        return entry

    def _read_times(self, order: Order) -> None:
        """With a date in one column, the opening and the close may be bare times of that day."""
        entry, filled = self._entry, {name for name, pair in self._cells.items() if pair[1].strip()}
        first = "day" if "day" in filled or "opens" not in self._cells else "opens"
        entry.opens_at = self._take(first, lambda text: read_moment(text, order), is_needed=True)
        if entry.opens_at is None:
            return
        day = timezone.localdate(entry.opens_at)
        if first == "day":
            opens_at = self._take("opens", lambda text: read_moment(text, order, on=day))
            if opens_at and timezone.localdate(opens_at) != day:
                entry.faults.append(_("Its date and its opening are on different days."))
            entry.opens_at = opens_at or entry.opens_at
        entry.closes_at = self._take(
            "closes", lambda text: read_moment(text, order, on=day, ends=True)
        )

    def _take(self, name: str, read: Callable[[str], T], *, is_needed: bool = False) -> T | None:
        heading, cell = self._cells.get(name, ("", ""))
        try:
            if isinstance(cell, Broken):
                raise ValidationError(_("That formula has no value. Recalculate, and save again."))
            if cell.strip():
                return read(cell)
            if is_needed:
                raise ValidationError(_("It must be filled in."))
        except (ValidationError, InvalidError) as error:
            self._entry.needs_order |= error.code == "ambiguous"
            problem = error.messages[0] if isinstance(error, ValidationError) else error.message
            shown = "" if name == "layout" or not cell.strip() else f" “{cell.strip()[:40]}”"
            self._entry.faults.append(f"{heading}{shown}: {problem}")
        return None


def _game(text: str) -> str:
    return _word("game", text, _("Write Rush Hour or Maze."))


def _kind(text: str) -> str:
    return _word("kind", text, _("Write daily or custom."))


def _answer(text: str) -> bool:
    return _word("answer", text, _("Write yes or no.")) == "yes"


def _word(kind: str, text: str, advice: str) -> str:
    found = meaning(kind, text)
    if found is None:
        raise ValidationError(advice)
    return found


def _seed(text: str) -> str:
    if isinstance(text, Converted) or re.fullmatch(r"\d(?:[.,]\d+)?E\+\d+", text.strip()):
        raise ValidationError(
            _("It was taken for a number or a date. Make the column text, and retype it.")
        )
    try:
        return engine.clean_seed(text)
    except engine.NotationError:
        raise ValidationError(bad_seed()) from None
