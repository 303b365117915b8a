"""Turning a file's bytes into text. The engine uses this module, so it must not import Django."""

import math
import re

from charset_normalizer import CharsetMatch, from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1251", "cp1252"]
_CTRL_Z = "\x1a"  # Some Windows programs end a text file with it.
_CONTROL_CHARACTER = re.compile("[\0-\b\x0e-\x19\x1b-\x1f]")
_RUSSIAN_WORD = re.compile("[А-яЁё]{3}|(?<![A-Za-z])[А-яЁё]+(?![A-Za-zА-яЁё])")


def decode(data: bytes) -> str | None:
    """The text of a UTF-8, UTF-16, Windows-1251 or Windows-1252 file, or None for a binary one."""
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    best = max(readings, key=_preference, default=None)
    if best is None or _CONTROL_CHARACTER.search(str(best)):
        return None
    return str(best).rstrip(_CTRL_Z)


def _preference(reading: CharsetMatch) -> tuple[bool, float, bool, bool]:
    """Prefer the reading with most ASCII, then Windows-1251 only if it spells a Russian word.

    The library's own ranking, `best()`, expects prose. It misreads rows of cards even in UTF-8, and
    it reads a schedule's one short Russian word as accented Latin letters.
    """
    text = str(reading)
    ascii_share = len(text.encode("ascii", "ignore")) / (len(text) or 1)
    is_russian = reading.encoding == "cp1251" and bool(_RUSSIAN_WORD.search(text))
    return "\0" not in text, ascii_share, is_russian, reading.encoding == "cp1252"
