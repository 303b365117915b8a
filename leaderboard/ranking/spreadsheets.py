"""Tables as CSV that a spreadsheet opens as it should."""

import csv
import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils import formats
from django.utils.http import content_disposition_header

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


def download(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> HttpResponse:
    """A CSV for Excel, which needs a byte-order mark and the separator of the reader's language."""
    disposition = content_disposition_header(True, f"{name}.csv") or ""
    response = HttpResponse(
        "\ufeff",
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
    separator = ";" if formats.get_format("DECIMAL_SEPARATOR") == "," else ","
    writer = csv.writer(response, delimiter=separator)
    writer.writerow(header)
    for row in rows:
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return response
