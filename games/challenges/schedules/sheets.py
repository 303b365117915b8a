"""Finding the schedule in a CSV or xlsx file: its headings, and the rows below them."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from django.utils.translation import gettext as _

from .columns import MAX_HEADER_ROW, Vocabulary, is_header, meaning, name_columns
from .csv_file import read_csv
from .grid import MAX_CHARACTERS, Cells, Grid, refusal, too_big, unreadable

MAX_BYTES = 128 * 1024
"""The preview page posts the file back, so the file must fit within the limit on a request."""
MAX_ROWS = 500


@dataclass
class Sheet:
    header: Cells
    columns: dict[str, int]
    """The number of each recognised column, by its canonical name."""
    rows: dict[int, Cells]
    """The rows below the header by their numbers, without the empty and the hidden ones."""
    notes: list[str]
    """What is left out, or is read although it cannot be seen."""


def read_sheet(data: bytes, further: Vocabulary | None = None) -> Sheet:
    """`further` names the columns that the caller reads, beside those of any schedule."""
    if len(data) > MAX_BYTES:
        raise refusal(_("A schedule can be up to %d KB. Split it.") % (MAX_BYTES // 1024))
    found = [(grid, top) for grid in _read_grids(data) if (top := _header_row(grid))]
    if not found:
        raise refusal(_("No row of headings was found. It needs at least “date” and “game”."))
    if len(found) > 1:
        names = _listed([grid.name for grid, _top in found])
        raise refusal(_("Several sheets hold a schedule: %s. Save each by itself.") % names)
    sheet = _build_sheet(*found[0], further)
    if not sheet.rows:
        raise refusal(" ".join([_("There is nothing below the headings."), *sheet.notes]))
    return sheet


def _read_grids(data: bytes) -> list[Grid]:
    if not data.startswith(b"PK\3\4"):
        return [read_csv(data)]
    # This is imported late because openpyxl loads numpy, which the server seldom needs.
    from .xlsx_file import read_xlsx

    return read_xlsx(data)


def _header_row(grid: Grid) -> int | None:
    numbers = sorted(grid.rows)[:MAX_HEADER_ROW]
    return next((number for number in numbers if is_header(grid.rows[number].values())), None)


def _build_sheet(grid: Grid, top: int, further: Vocabulary | None) -> Sheet:
    header, bottom = _read_header(grid, top)
    columns = name_columns(header, further)
    ignored = {column: header[column] for column in header if column not in columns.values()}
    rows: dict[int, Cells] = {}
    hidden = []
    for number, cells in sorted(grid.rows.items()):
        if number <= bottom or _is_empty(cells, ignored):
            continue
        if is_header(cells.values()):  # It may be repeated at the top of each printed page.
            if _stripped(cells) != _stripped(grid.rows[top]):
                raise refusal(_("Row %d has other headings. Save each table by itself.") % number)
        elif number in grid.hidden_rows:
            hidden.append(str(number))
        else:
            rows[number] = dict(cells)
    if len(rows) > MAX_ROWS:
        raise refusal(_("A schedule can have up to %d rows. Split it.") % MAX_ROWS)
    captions = _spread_merged_cells(grid, rows, columns)
    if sum(len(text) for cells in rows.values() for text in cells.values()) > MAX_CHARACTERS:
        raise too_big()
    unseen = [
        header[column]
        for column in columns.values()
        if any(column in span for span in grid.hidden_columns)
    ]
    notes = [
        (_("These columns are ignored: %s."), list(ignored.values())),
        (_("These columns are hidden, but are read: %s."), unseen),
        (_("These rows are hidden, so they are left out: %s."), hidden),
        (_("These rows are taken for captions, and left out: %s."), list(map(str, captions))),
    ]
    rows = {number: cells for number, cells in rows.items() if number not in captions}
    return Sheet(header, columns, rows, [note % _listed(items) for note, items in notes if items])


def _read_header(grid: Grid, top: int) -> tuple[Cells, int]:
    """Return the headings, and the number of the last row that they take."""
    header, bottom = _stripped(grid.rows[top]), top
    merges = {merge.left: merge for merge in grid.merges if merge.top == top}
    if any(merge.bottom > top and column in header for column, merge in merges.items()):
        # The headings have two tiers, as when Time stands over Start and End.
        bottom += 1
        header |= _stripped(grid.rows.get(bottom, {}))
    # A merged heading is also over any other of its columns that has values of its own.
    filled = {column for number, cells in grid.rows.items() if number > bottom for column in cells}
    merge = None
    for column in sorted({*header, *filled}):
        if column in header:
            merge = merges.get(column)
        elif merge and column <= merge.right:
            header[column] = header[merge.left]
    return dict(sorted(header.items())), bottom


def _is_empty(cells: Cells, ignored: Cells) -> bool:
    """A spreadsheet saves an unticked box as FALSE, even in a row where nothing was typed."""
    return all(
        column in ignored or meaning("answer", text) == "no" for column, text in cells.items()
    )


def _spread_merged_cells(grid: Grid, rows: dict[int, Cells], columns: dict[str, int]) -> list[int]:
    """Copy each merged value to its cells in these rows and columns, however far it reaches.

    Return the rows that are one cell from side to side, such as "Week 2".
    """
    numbers, done, captions = list(rows), set(), []
    for merge in grid.merges:
        value = grid.rows.get(merge.top, {}).get(merge.left, "")
        covered = [column for column in columns.values() if merge.left <= column <= merge.right]
        first, end = bisect_left(numbers, merge.top), bisect_right(numbers, merge.bottom)
        if len(covered) == len(columns):
            captions += numbers[first:end]
        for column in covered:
            for number in numbers[first:end]:
                if (number, column) in done:  # No spreadsheet lets two ranges overlap.
                    raise unreadable()
                done.add((number, column))
                rows[number][column] = value
    return sorted(captions)


def _stripped(cells: Cells) -> Cells:
    return {column: " ".join(text.split()) for column, text in cells.items()}


def _listed(items: list[str]) -> str:
    return ", ".join([item[:40] for item in items[:30]] + ["…"] * (len(items) > 30))
