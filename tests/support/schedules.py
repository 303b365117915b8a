"""Making schedule files for tests."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook


def xlsx(*rows, formats=(), merged=(), hidden=()):
    """`hidden` lists the numbers of rows and the letters of columns."""
    book, file = Workbook(), io.BytesIO()
    sheet = book.active
    for row in rows:
        sheet.append(row)
    for cell, pattern in formats:
        sheet[cell].number_format = pattern
    for cells in merged:
        sheet.merge_cells(cells)
    for key in hidden:
        (sheet.row_dimensions if isinstance(key, int) else sheet.column_dimensions)[
            key
        ].hidden = True
    book.save(file)
    return file.getvalue()


def edited(data, *changes, added=(), compression=ZIP_DEFLATED):
    """A workbook with each (old, new) replaced in its XML, and each (name, text) as a new part."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as source, ZipFile(file, "w", compression) as target:
        parts = {name: source.read(name).decode() for name in source.namelist()}
        for old, new in changes:
            assert any(old in xml for xml in parts.values()), old
            parts = {name: xml.replace(old, new) for name, xml in parts.items()}
        for name, xml in (parts | dict(added)).items():
            target.writestr(name, xml)
    return file.getvalue()
