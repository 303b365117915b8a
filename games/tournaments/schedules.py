"""Reading a tournament's plan from a schedule's spreadsheet, in which each row is a round."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _

from games.challenges import dailies
from games.challenges.schedules.columns import Vocabulary, meaning
from games.challenges.schedules.dates import Order
from games.challenges.schedules.entries import Entry, read_entries
from games.challenges.schedules.sheets import Sheet, read_sheet
from games.lib.errors import InvalidError

from . import plans

T = TypeVar("T")

_HEADINGS = Vocabulary(
    by="board, by, ranked by, goal, зачёт, зачет, таблица, цель",
    live="live, live round, вживую, живой тур, гонка",
    minutes="minutes, time limit, минуты, минут, лимит времени",
    advance="advance, cut, go through, проходят, отсев",
    best="best, best rounds, лучшие, лучшие туры",
)
_BOARDS = Vocabulary(
    moves="moves, fewest moves, ходы, по ходам, меньше всего ходов",
    time="time, fastest, время, по времени, быстрее всех",
)
_UNUSED = ("title", "slug", "kind")


class ScheduleError(InvalidError):
    """The faults of a spreadsheet's rows, each of which names its row."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("bad_schedule", " ".join(faults))
        self.faults = faults


@dataclass
class Schedule:
    stages: list[plans.StagePlan] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Row:
    number: int
    plan: plans.RoundPlan
    best: int | None
    advance: int | None


def read(data: bytes, by: str, order: Order = Order.UNKNOWN) -> Schedule:
    """The rounds go in the order of their times, and a row with a cut ends its stage.

    `by` is the board of each row that names none. Raises `InvalidError`.
    """
    sheet = read_sheet(data, _HEADINGS)
    found = sorted(read_entries(sheet, order), key=lambda each: each.opens_at or timezone.now())
    rows = [row for entry in found if (row := _read_row(sheet, entry, by))]
    in_file = sorted(found, key=lambda each: each.row)
    if faults := [_about(each.row, fault) for each in in_file for fault in each.faults]:
        raise ScheduleError(faults)

    schedule = Schedule(warnings=[*sheet.notes, *_unused_columns(sheet)])
    schedule.warnings += [_about(each.row, text) for each in in_file for text in each.warnings]
    stage: list[_Row] = []
    for row in rows:
        stage.append(row)
        if row.advance is not None or row is rows[-1]:
            schedule.stages.append(_stage_of(stage))
            stage = []
    try:
        if rows[-1].advance is not None:
            raise ScheduleError([_about(rows[-1].number, _("No round follows its cut."))])
        plans.check(schedule.stages)
    except plans.PlanError as error:
        if error.number is None:
            raise
        raise ScheduleError([_about(rows[error.number - 1].number, error.message)]) from None
    return schedule


def _read_row(sheet: Sheet, entry: Entry, usual_board: str) -> _Row | None:
    """Any fault is added to the entry."""

    def cell(name: str, parse: Callable[[str], T | None], advice: str) -> T | None:
        column = sheet.columns.get(name)
        text = "" if column is None else sheet.rows[entry.row].get(column, "").strip()
        value = parse(text) if text else None
        if column is not None and text and value is None:
            entry.faults.append(f"{sheet.header[column][:40]} “{text[:40]}”: {advice}")
        return value

    by = cell("by", _BOARDS.meaning, _("Write moves or time.")) or usual_board
    is_live = cell("live", lambda text: meaning("answer", text), _("Write yes or no.")) == "yes"
    minutes, best, advance = (
        cell(name, _whole_number, _("Write a whole number."))
        for name in ("minutes", "best", "advance")
    )
    if entry.seed or entry.layout:
        entry.faults.append(_("A round gets a deal that nobody has seen. Leave out this one."))
    if any(entry.options.values()):
        entry.faults.append(_("A round has none of a challenge's options. Leave them out."))
    if is_live and entry.opens_at and entry.opens_at < timezone.now():
        entry.faults.append(_("That time has passed. Choose one that is to come."))
    if entry.faults or not (entry.game and entry.opens_at):
        return None

    opens_at, closes_at = entry.opens_at, entry.closes_at
    time_limit = None if minutes is None else 60 * minutes
    if not is_live:
        closes_at = closes_at or dailies.a_day_after(opens_at)
    elif closes_at and time_limit is None:
        time_limit, closes_at = int((closes_at - opens_at).total_seconds()), None
    plan = plans.RoundPlan(entry.game, by, is_live, opens_at, closes_at, time_limit)
    return _Row(entry.row, plan, best, advance)


def _stage_of(rows: list[_Row]) -> plans.StagePlan:
    given = [row for row in rows if row.best is not None]
    for row in given:
        if row.best != given[0].best:
            fault = _("Row %d counts another number of best rounds in this stage.")
            raise ScheduleError([_about(row.number, fault % given[0].number)])
    best = given[0].best if given else None
    return plans.StagePlan([row.plan for row in rows], best, rows[-1].advance)


def _whole_number(text: str) -> int | None:
    """A spreadsheet may add an exponent, or zero decimals. Three of those could be a thousand."""
    if not re.fullmatch(r"\+?(\d{1,7}([.,]0{1,2})?|\d([.,]\d{1,20})?[Ee]\+?0?[0-6])", text):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) else None


def _unused_columns(sheet: Sheet) -> list[str]:
    names = [name for name in _UNUSED if name != "title" or "game" in sheet.columns]
    headings = [sheet.header[sheet.columns[name]] for name in names if name in sheet.columns]
    return [_("These columns are ignored: %s.") % ", ".join(headings)] if headings else []


def _about(row: int, fault: str) -> str:
    return _("Row %(row)d: %(fault)s") % {"row": row, "fault": fault}
