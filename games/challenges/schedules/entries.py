"""Reading each row of a schedule into an `Entry`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from datetime import timezone as fixed_zone
from functools import partial
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games import engine
from games.challenges.dailies import midnight
from games.challenges.deals import read_layout
from games.lib.errors import InvalidError
from games.models.challenge import OPTIONS
from games.titles import bad_seed, title_of

from .columns import games_named_in, meaning
from .dates import Order, read_datetime, time_of_day
from .grid import AutoConverted, BrokenFormula
from .sheets import Sheet

T = TypeVar("T")
_LONGEST_NIGHT = timedelta(hours=12)
"""An end that is longer after its start, and earlier on the clock, may be a slip."""


@dataclass
class Entry:
    """What one row asks for. A field is None if its cell is empty or invalid."""

    row: int
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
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
    return [_RowReader(sheet, number, order).read() for number in sheet.rows]


class _RowReader:
    def __init__(self, sheet: Sheet, number: int, order: Order) -> None:
        self._entry, self._order, cells = Entry(number), order, sheet.rows[number]
        self._cells = {
            name: (sheet.header[column][:40], cells.get(column, ""))
            for name, column in sheet.columns.items()
        }
        if max(cells) > next(reversed(sheet.header)):
            self._entry.faults.append(_("It has more cells than there are headings."))

    def read(self) -> Entry:
        entry = self._entry
        if "game" in self._cells:
            entry.game = self._read_cell("game", _game, required=True)
        else:
            entry.game = self._read_cell("title", _game_in_title, required=True)
        self._read_times()
        entry.is_daily = self._read_cell("kind", _kind) == "daily"
        entry.title = self._read_cell("title", _title)
        entry.slug = self._read_cell("slug", str.strip)
        entry.seed = self._read_cell("seed", _seed)
        if entry.game:
            rules = engine.get_game(entry.game)
            entry.layout = self._read_cell("layout", lambda text: read_layout(rules, text))
        for name in OPTIONS:
            if name in self._cells:
                entry.options[name] = bool(self._read_cell(name, _answer))
        return entry

    def _read_times(self) -> None:
        """Read the opening and the closing, each from one cell or from a date and a time."""
        entry, starts = self._entry, ("day", "start", "time")
        first, *rest = self._filled(*starts) or [name for name in starts if name in self._cells][:1]
        opens_at = self._read_cell(first, self._datetime, required=True)
        if opens_at is None:
            return
        is_all_day = self._read_cell("all_day", _answer)
        day = timezone.localdate(opens_at)
        if is_all_day:
            opens_at = midnight(day)
        elif rest:
            opens_at = self._read_cell(rest[0], partial(self._moment_on, day)) or opens_at
        entry.opens_at = opens_at

        match self._filled("end_day", "end", "end_time"):
            case [name]:
                entry.closes_at = self._read_cell(name, partial(self._closing, name, opens_at))
            case [day_name, time_name]:
                if last := self._read_cell(day_name, self._datetime):
                    read = partial(self._moment_on, timezone.localdate(last))
                    entry.closes_at = self._read_cell(time_name, read)
        if is_all_day and entry.closes_at:
            last_day = timezone.localdate(entry.closes_at - timedelta(seconds=1))
            entry.closes_at = midnight(max(day, last_day) + timedelta(days=1))

    def _filled(self, *names: str) -> list[str]:
        return [name for name in names if self._cells.get(name, ("", ""))[1]]

    def _datetime(self, text: str) -> datetime:
        return read_datetime(text, self._order)

    def _moment_on(self, day: date, text: str) -> datetime:
        if clock := time_of_day(text):
            return self._datetime(f"{day} {clock}")
        moment = self._datetime(text)
        if timezone.localdate(moment) != day:
            raise ValidationError(_("That is not on the day that the row gives."))
        return moment

    def _closing(self, name: str, opens_at: datetime, text: str) -> datetime:
        """A time alone is the first such time after the opening."""
        clock = name != "end_day" and time_of_day(text, may_be_date=name == "end")
        if not clock:
            return read_datetime(text, self._order, ends=True)
        day = timezone.localdate(opens_at)
        # Comparing the clock faces first avoids a time that summer time skipped on the first day.
        with timezone.override(fixed_zone(timezone.localtime(opens_at).utcoffset() or timedelta())):
            is_overnight = self._datetime(f"{day} {clock}") <= opens_at
        closes_at = self._datetime(f"{day + timedelta(days=is_overnight)} {clock}")
        is_long = closes_at - opens_at > _LONGEST_NIGHT
        if is_overnight and is_long and closes_at != midnight(day + timedelta(days=1)):
            self._entry.warnings.append(_("Its end is taken to be on the next day."))
        return closes_at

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
    titles: list[StrOrPromise] = [title_of(game) for game in engine.GAMES.values()]
    return _lookup("game", text, _("Write %s.") % get_text_list(titles, _("or")))


def _game_in_title(text: str) -> str:
    games = games_named_in(text)
    if len(games) != 1:
        raise ValidationError(_("Name one game here, or add a column “game”."))
    return games.pop()


def _title(text: str) -> str:
    return " ".join(re.sub(r"[\0-\x1f\x7f-\x9f]", " ", text).split())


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
