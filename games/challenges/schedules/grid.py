"""The cells of a CSV file or of one worksheet, as text, before their meaning is known."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from django.utils.translation import gettext as _

from games.lib.errors import InvalidError

MAX_CHARACTERS = 1_000_000
"""The most text in a workbook. A shared or merged value counts once for each of its cells."""

Cells: TypeAlias = dict[int, str]
"""The filled cells of a row, by the number of their column."""


class AutoConverted(str):
    """A cell that a spreadsheet converted to a date or a number, losing the text that was typed."""


class BrokenFormula(str):
    """A formula that failed, or that has no saved value."""


class Merge(NamedTuple):
    """A range of merged cells, with its edges. Only its top left cell holds the value."""

    left: int
    top: int
    right: int
    bottom: int


@dataclass
class Grid:
    """Only filled cells are held, so a far row or column costs no more than a near one."""

    name: str = ""
    rows: dict[int, Cells] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)


def refusal(message: str) -> InvalidError:
    return InvalidError("bad_schedule", message)


def too_big() -> InvalidError:
    return refusal(_("That workbook holds too much. Copy the schedule into a new one."))


def unreadable() -> InvalidError:
    return refusal(_("That file cannot be read. Save it as CSV or xlsx."))
