"""Reading the files that are named on a command line."""

import sys
from pathlib import Path

from django.core.management import CommandError

from games import engine

_MAX_LAYOUT_BYTES = 4 * engine.layouts.MAX_LENGTH  # A character takes up to four bytes.


def read(name: str, max_bytes: int | None = None) -> bytes:
    """The contents of a file, or of standard input if the name is "-".

    At most `max_bytes + 1` bytes are read, which is enough to tell that a file is too long.
    """
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(-1 if max_bytes is None else max_bytes + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


def read_layout(name: str) -> bytes:
    data = read(name, _MAX_LAYOUT_BYTES)
    if len(data) > _MAX_LAYOUT_BYTES:
        raise CommandError(f"{name} is too long to be a layout.")
    return data
