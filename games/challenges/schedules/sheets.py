"""Reading a CSV or xlsx file into a header and rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import islice
from typing import Any, TypeAlias

from django.utils.translation import gettext as _

from games.lib.errors import InvalidError
from games.lib.text import decode

from .columns import is_header

MAX_BYTES = 128 * 1024
"""The preview page posts the file back, so the file must fit within the limit on a request."""
MAX_ROWS = 500
# ="007" and '007 are how programs keep a spreadsheet from taking text for a number.
_ESCAPED_TEXT = re.compile(r"""^="(.*)"$|^'([\d=+@-].*)$""")
_MAX_UNPACKED_BYTES = 16 * 1024 * 1024
_MAX_HEADER_ROW = 50
"""The heading row must be among this many rows at the top of the file."""

Record: TypeAlias = tuple[int, list[str]]
"""A row's number in the file, and its cells."""


class AutoConverted(str):
    """A cell that a spreadsheet converted to a date or a number, losing the text that was typed."""


class BrokenFormula(str):
    """A formula that failed, or that has no saved value."""


@dataclass
class Sheet:
    header: list[str]
    rows: list[Record]
    """The rows below the header, without the empty ones."""


def read_sheet(data: bytes) -> Sheet:
    if len(data) > MAX_BYTES:
        raise _refusal(_("A schedule can be up to %d KB. Split it.") % (MAX_BYTES // 1024))
    sheet = _from_xlsx(data) if data.startswith(b"PK\3\4") else _from_csv(data)
    if sheet is None:
        raise _refusal(_("No row of headings was found. It needs at least “date” and “game”."))
    if len(sheet.rows) > MAX_ROWS:
        raise _too_long()
    if not sheet.rows:
        raise _refusal(_("There is nothing below the headings."))
    return sheet


def _from_csv(data: bytes) -> Sheet | None:
    text = decode(data)
    if text is None:
        raise _unreadable()
    lines = io.StringIO(text, newline="").readlines()
    # The separator is whichever one splits a line into recognised headings.
    for start, line in enumerate(lines[:_MAX_HEADER_ROW]):
        for separator in ",;\t|":
            options: dict[str, Any] = {"delimiter": separator, "skipinitialspace": True}
            if is_header(next(csv.reader([line[:4000]], **options), [])):
                return _build_sheet(
                    enumerate(_read_csv_records(lines[start:], options, start + 1), start + 1)
                )
    return None


def _read_csv_records(lines: list[str], options: dict[str, Any], first: int) -> list[list[str]]:
    records: list[list[str]] = []
    try:
        for record in csv.reader(lines, strict=True, **options):
            records.append([_ESCAPED_TEXT.sub(r"\1\2", cell) for cell in record])
    except csv.Error:
        row = first + len(records)
        raise _refusal(_("Row %d has a quotation mark out of place.") % row) from None
    return records


def _from_xlsx(data: bytes) -> Sheet | None:
    try:
        worksheets = _read_worksheets(data)
    except InvalidError:
        raise
    except Exception:  # openpyxl lets all kinds of exception escape from its parsers.
        raise _unreadable() from None
    sheets = {name: sheet for name, rows in worksheets.items() if (sheet := _build_sheet(rows))}
    if any(len(worksheets[name]) == MAX_ROWS + _MAX_HEADER_ROW for name in sheets):
        raise _too_long()
    if len(sheets) > 1:
        names = ", ".join(sheets)
        raise _refusal(_("Several sheets hold a schedule: %s. Save each by itself.") % names)
    return next(iter(sheets.values()), None)


def _read_worksheets(data: bytes) -> dict[str, list[Record]]:
    # openpyxl is imported late because it loads numpy, which the server seldom needs.
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > _MAX_UNPACKED_BYTES:
            raise _too_long()
    # The warnings are about styles, which do not matter.
    with warnings.catch_warnings(action="ignore"):
        values, formulas = (
            load_workbook(io.BytesIO(data), read_only=True, data_only=saved)
            for saved in (True, False)
        )
        return {
            worksheet.title: list(
                islice(_filled_rows(worksheet, with_formulas), MAX_ROWS + _MAX_HEADER_ROW)
            )
            for worksheet, with_formulas in zip(values.worksheets, formulas.worksheets, strict=True)
            if worksheet.sheet_state == "visible"
        }


def _filled_rows(values: Any, formulas: Any) -> Iterator[Record]:
    for worksheet in (values, formulas):
        worksheet.reset_dimensions()  # Some programs record a sheet size that leaves rows out.
    for number, (row, formula_row) in enumerate(
        zip(values.rows, formulas.rows, strict=True), start=1
    ):
        if any(cells := list(map(_cell_text, row, formula_row))):
            yield number, cells


def _cell_text(cell: Any, formula: Any) -> str:
    """Return the text that a person would have typed to get this cell."""
    value, pattern = cell.value, cell.number_format or ""
    if cell.data_type == "e" or (value is None and formula.data_type == "f"):
        return "" if cell.data_type == "str" else BrokenFormula(formula.value)
    match value:
        case None:
            return ""
        case bool() | str():
            return str(value)
        case datetime():
            value = (value + timedelta(seconds=0.5)).replace(microsecond=0)
            is_day = "h" not in pattern.lower() and not (value.hour or value.minute)
            return AutoConverted(value.date() if is_day else value)
        case date():
            return AutoConverted(value)
        case int() | float() if abs(value) < 1e15 and value == int(value):
            return str(int(value)).zfill(len(pattern) if re.fullmatch("0+", pattern) else 0)
    return AutoConverted(value)


def _build_sheet(records: Iterable[Record]) -> Sheet | None:
    sheet = None
    for number, cells in records:
        if is_header(cells):  # A repeated header, as at the top of each printed page, is skipped.
            if sheet and [each.strip() for each in cells] != sheet.header:
                raise _refusal(_("Row %d has other headings. Save each table by itself.") % number)
            sheet = sheet or Sheet([each.strip() for each in cells], [])
        elif sheet and any(cell.strip() for cell in cells):
            sheet.rows.append((number, cells))
    return sheet


def _too_long() -> InvalidError:
    return _refusal(_("A schedule can have up to %d rows. Split it.") % MAX_ROWS)


def _unreadable() -> InvalidError:
    return _refusal(_("That file cannot be read. Save it as CSV or xlsx."))


def _refusal(message: str) -> InvalidError:
    return InvalidError("bad_schedule", message)
