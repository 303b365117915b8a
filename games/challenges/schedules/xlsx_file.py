"""Reading the cells of an xlsx file, in time and memory that fixed limits bound.

openpyxl's own readers are not used. The streaming one reports no merged or hidden cells and walks
every skipped row, and the other makes an object for every cell of a merged range.
"""

import io
import posixpath
import re
import zlib
from datetime import datetime, timedelta
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.sax import ContentHandler, SAXException
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import sax
from django.utils.translation import gettext as _
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601, to_excel
from openpyxl.utils.escape import unescape

from .grid import (
    MAX_CHARACTERS,
    AutoConverted,
    BrokenFormula,
    Grid,
    Merge,
    refusal,
    too_big,
    unreadable,
)

# These two are totals, in which a part that two sheets share counts twice.
MAX_XML_BYTES = 4 * 1024 * 1024
MAX_TAGS = 200_000
# These are Excel's own limits.
_LAST_ROW, _LAST_COLUMN, _MAX_CELL_LENGTH, _MAX_FORMAT_LENGTH = 1_048_576, 16_384, 32_767, 255
_TRUE = ("1", "true")
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, SAXException),
    *(ValueError, LookupError, ArithmeticError, RuntimeError, TypeError),
)


def read_xlsx(data: bytes) -> list[Grid]:
    """Return the visible worksheets."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return _Workbook(_Package(archive)).read()
    except _DAMAGE:
        raise unreadable() from None


class _Tree(ContentHandler):
    """Builds elements without their namespaces, which differ between programs."""

    def __init__(self) -> None:
        self.builder = TreeBuilder()

    def startElement(self, name: str, attrs: Any) -> None:  # noqa: N802
        attributes = {key.rpartition(":")[2]: value for key, value in attrs.items()}
        self.builder.start(name.rpartition(":")[2], attributes)

    def endElement(self, name: str) -> None:  # noqa: N802
        self.builder.end(name.rpartition(":")[2])

    def characters(self, content: str) -> None:
        self.builder.data(content)


class _Package:
    """The XML parts in the archive."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._bytes_left, self._tags_left = archive, MAX_XML_BYTES, MAX_TAGS

    def parse(self, path: str) -> Element:
        # zipfile cannot stop partway through the other kinds of compression.
        if self._archive.getinfo(path).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(path)
        with self._archive.open(path) as part:
            xml = part.read(self._bytes_left + 1)
        # Opening a part has a cost too, however small the part is.
        self._bytes_left -= max(len(xml), 10_000)
        self._tags_left -= xml.count(b"<")
        if min(self._bytes_left, self._tags_left) < 0:
            raise too_big()
        tree = _Tree()
        sax.parseString(xml, tree, forbid_dtd=True)
        return tree.builder.close()

    def links(self, path: str) -> dict[str, str]:
        """Return the paths of the parts that a part refers to, both by id and by type."""
        folder, name = posixpath.split(path)
        return {
            key: posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            for link in self.parse(posixpath.join(folder, "_rels", f"{name}.rels"))
            for key in (link.attrib["Id"], link.attrib["Type"].rpartition("/")[2])
        }


class _Workbook:
    def __init__(self, package: _Package) -> None:
        path = package.links("")["officeDocument"]
        self._package, self._book, self._links = package, package.parse(path), package.links(path)
        is_1904 = any(each.get("date1904") in _TRUE for each in self._book.findall("workbookPr"))
        self._epoch = MAC_EPOCH if is_1904 else WINDOWS_EPOCH
        self._strings = [_rich_text(each) for each in self._part("sharedStrings").findall("si")]
        self._formats = _number_formats(self._part("styles"))
        self._characters_left = MAX_CHARACTERS

    def _part(self, key: str) -> Element:
        return self._package.parse(self._links[key]) if key in self._links else Element(key)

    def read(self) -> list[Grid]:
        return [
            self._read_worksheet(sheet.attrib["name"], self._part(sheet.attrib["id"]))
            for sheet in self._book.iterfind("sheets/sheet")
            if sheet.get("state", "visible") == "visible"
        ]

    def _read_worksheet(self, name: str, sheet: Element) -> Grid:
        grid, number = Grid(name), 0
        for row in sheet.iterfind("sheetData/row"):
            number, column = int(float(row.get("r", number + 1))), 0
            _check_place(number, 1)
            if row.get("hidden") in _TRUE or row.get("ht") == "0":
                grid.hidden_rows.add(number)
            for cell in row.findall("c"):
                line, column = (
                    coordinate_to_tuple(cell.attrib["r"]) if cell.get("r") else (number, column + 1)
                )
                _check_place(line, column)
                if (text := self._counted(self._cell_text(cell))).strip():
                    grid.rows.setdefault(line, {})[column] = text
        for merge in sheet.iterfind("mergeCells/mergeCell"):
            left, top, right, bottom = range_boundaries(merge.attrib["ref"])
            grid.merges.append(
                Merge(left or 1, top or 1, right or _LAST_COLUMN, bottom or _LAST_ROW)
            )
            _check_place(grid.merges[-1].bottom, grid.merges[-1].right)
        grid.hidden_columns = [
            range(int(columns.attrib["min"]), int(columns.attrib["max"]) + 1)
            for columns in sheet.iterfind("cols/col")
            if columns.get("hidden") in _TRUE
        ]
        return grid

    def _counted(self, text: str) -> str:
        self._characters_left -= len(text)
        if self._characters_left < 0 or len(text) > _MAX_CELL_LENGTH:
            raise too_big()
        return text

    def _cell_text(self, cell: Element) -> str:
        """Return the text that a person would have typed to get this cell."""
        value, formula = cell.findtext("v", ""), cell.findtext("f")
        match cell.get("t", "n"):
            case "inlineStr":
                return "".join(map(_rich_text, cell.findall("is")))
            case "str":
                return _unescaped(value)
            case _ if not value:
                return "" if formula is None else BrokenFormula(f"={formula}")
            case "e":
                return BrokenFormula(value)
            case "s":
                return self._strings[int(value)]
            case "b":
                return str(value in _TRUE)
            case "d":
                moment = from_ISO8601(value)
                number = to_excel(moment, self._epoch)  # type: ignore[no-untyped-call]
            case _:
                number = float(value)
        pattern, is_date = self._formats.get(cell.get("s", "0"), ("", False))
        if is_date or cell.get("t") == "d":
            return _date_text(number, self._epoch, has_hours="h" in pattern.lower())
        return _number_text(number, pattern)


def _check_place(row: int, column: int) -> None:
    if not (0 < row <= _LAST_ROW and 0 < column <= _LAST_COLUMN):
        raise refusal(
            _("That workbook has a row or a column past the end of any sheet. Save it as CSV.")
        )


def _rich_text(string: Element) -> str:
    pieces = (each.findtext("t", "") for each in (string, *string.findall("r")))
    return _unescaped("".join(pieces))


def _unescaped(text: str) -> str:
    """Undo escapes such as _x000D_. An emoji may be written as two, and half of one is no text."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _number_formats(styles: Element) -> dict[str, tuple[str, bool]]:
    """Return each cell style's number format, and whether that shows a date or a time."""
    patterns = {str(key): pattern for key, pattern in BUILTIN_FORMATS.items()} | {
        each.attrib["numFmtId"]: each.attrib["formatCode"][:_MAX_FORMAT_LENGTH]
        for each in styles.iterfind("numFmts/numFmt")
    }
    formats = {key: (pattern, is_date_format(pattern)) for key, pattern in patterns.items()}
    return {
        str(index): formats.get(style.get("numFmtId", "0"), ("", False))
        for index, style in enumerate(styles.iterfind("cellXfs/xf"))
    }


def _date_text(days: float, epoch: datetime, *, has_hours: bool) -> str:
    if 0 <= days < 2:  # This is a time of day, in which 24:00 is one whole day.
        minutes, seconds = divmod(round(days * 86_400), 60)
        return AutoConverted(f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}")
    try:
        moment = epoch + timedelta(seconds=round(days * 86_400))
    except OverflowError:
        return _number_text(days, "")
    return AutoConverted(moment if has_hours or moment.hour or moment.minute else moment.date())


def _number_text(number: float, pattern: str) -> str:
    if abs(number) < 1e15 and number == int(number):
        return str(int(number)).zfill(len(pattern) if re.fullmatch("0+", pattern) else 0)
    shows_hundredths = pattern.endswith("0.00") and round(number, 2) == number
    return AutoConverted(f"{number:.2f}" if shows_hundredths else f"{number:.15g}")
