"""Reading the files that commands are given."""

import sys
from pathlib import Path

from django.core.management import CommandError

from games import engine


def read(name: str, most_bytes: int | None = None) -> bytes:
    """A file, or with - standard input. Of a longer one, just enough to show that it is."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(-1 if most_bytes is None else most_bytes + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


def read_layout(name: str) -> bytes:
    data = read(name, 4 * engine.layouts.MAX_LENGTH)
    if len(data) > 4 * engine.layouts.MAX_LENGTH:
        raise CommandError(f"{name} is too long to be a layout.")
    return data
