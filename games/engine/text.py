"""Text from files, in the encodings that people's programs save."""

import codecs
import re

_CONTROLS = re.compile("[\0-\b\x0e-\x19\x1b-\x1f]")
_RUSSIAN_WORD = re.compile("[А-яЁё]{3}|(?<![A-Za-z])[А-яЁё]+(?![A-Za-zА-яЁё])")


def decode(data: bytes) -> str | None:
    """UTF-8, UTF-16 or Windows-1251, with or without a byte-order mark. None if it is not text."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1251"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            continue
        if encoding == "cp1251" and not _RUSSIAN_WORD.search(text):
            text = data.decode("cp1252", "replace")  # Or "Café" would be "Cafй".
        return None if _CONTROLS.search(text) else text.rstrip("\x1a")
    return None


def printable(text: str) -> str:
    """A stranger's file must not steer the terminal."""
    return "".join(char if char.isprintable() else "?" for char in text)
