"""Tables as CSV that a spreadsheet opens as it should."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain

from django.utils import formats

from games.lib.downloads import Download

# The start of a formula, also after a character that some spreadsheets take for a separator.
_FORMULA = re.compile(r"""(^|[,;\t\r\n])(?=[\s"]*[=+\-@])""")
# Text that a spreadsheet would turn into a number, a date or a boolean: 007, 1e5, 3/4, Mar 5, TRUE.
_VALUE = re.compile(
    r"(?i)[\W_]*\d.*|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек)\w*\W*\d+|true|false|истина|ложь|#.*"
)


def as_text(text: str) -> str:
    """Add apostrophes where a spreadsheet would read a formula, a number or a date."""
    text = _FORMULA.sub(r"\1'", text)
    return f"'{text}" if _VALUE.fullmatch(text) and not text.startswith("'") else text


def download(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Download:
    """A CSV for Excel, which needs a byte-order mark and the separator of the reader's language."""
    separator = ";" if formats.get_format("DECIMAL_SEPARATOR") == "," else ","
    writer = csv.writer(_Echo(), delimiter=separator)
    lines = (
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
        for row in chain([header], rows)
    )
    return Download(f"{name}.csv", "text/csv; charset=utf-8", chain("\ufeff", lines))


class _Echo:
    """A file that hands back what is written to it, so that `writerow` returns the line."""

    def write(self, line: str) -> str:
        return line
