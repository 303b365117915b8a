"""Reading the cells of a CSV file."""

import csv
import io
import re
from typing import Any

from django.utils.translation import gettext as _

from games.lib.text import decode

from .columns import MAX_HEADER_ROW, is_header
from .grid import Grid, refusal, unreadable

# ="007" and '007 are how programs keep a spreadsheet from taking text for a number.
_ESCAPED_TEXT = re.compile(r"""^="(.*)"$|^'([\d=+@-].*)$""")
# A converter from xlsx may leave its escape for a carriage return, and a chat its code fence.
_DEBRIS = re.compile(r"_x000D_|(?<=\n)```(?=\s*\Z)")
_MAX_HEADER_LENGTH = 4000


def read_csv(data: bytes) -> Grid:
    """Return the rows from the headings down, or none if there are no headings."""
    text = decode(data)
    if text is None:
        raise unreadable()
    if text.startswith("BEGIN:VCALENDAR"):
        raise refusal(_("That is an iCalendar file. Export the calendar as CSV."))
    lines = _lines(_DEBRIS.sub(" ", text))
    # The separator is whichever one splits a row into recognised headings.
    for start in range(min(len(lines), MAX_HEADER_ROW)):
        top = _lines("".join(lines[start:])[:_MAX_HEADER_LENGTH])
        for separator in ",;\t|":
            options: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True}
            if is_header(next(csv.reader(top, **options), [])):
                return _read_rows(lines[start:], options, start + 1)
    return Grid()


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines()


def _read_rows(lines: list[str], options: dict[str, Any], number: int) -> Grid:
    grid = Grid()
    try:
        for record in csv.reader(lines, strict=True, **options):
            texts = enumerate((_ESCAPED_TEXT.sub(r"\1\2", cell) for cell in record), start=1)
            if cells := {column: text for column, text in texts if text.strip()}:
                grid.rows[number] = cells
            number += 1
    except csv.Error:
        raise refusal(_("Row %d has a quotation mark out of place.") % number) from None
    return grid
