"""Taking the rows of a layout out of the JSON that other programs save, or the tables they print.

The results are plain text, with commas for cell borders. `layouts` reads the cards in them.
"""

import json
import re

from .cards import GAP
from .spellings import WORD, card_of, plain

_BARS = str.maketrans(dict.fromkeys("¦│┃║", "|"))
_RULE = re.compile(r"(?=.*(?:---|[=+─━═]))[\s|:=+\-\u2500-\u257f]+|```\w*\s*")
_FRAMED = re.compile(r"\s*\|(.*)\|\s*")
_ROW_NUMBER = re.compile(r"(?i)\s*(?:row|ряд|r)? ?(\d+)(?:[:.)]| *[|,;\t]| )(.*)")


def layouts_in_json(text: str, places: int) -> list[str]:
    """Return each different layout in a JSON document, under any key. Other text has none."""
    # A comment or a code fence around it, and a comma after a list's last item, are forgiven.
    text = re.sub(r"(?m)^(?://|#|```).*|,(?=\s*[\]}])", "", text)
    try:
        # An object is read as the list of its values, so that a repeated key hides nothing.
        document = json.loads(text, object_pairs_hook=lambda pairs: [pair[1] for pair in pairs])
        return list(dict.fromkeys(_layouts_in(document, places)))
    except (ValueError, RecursionError):
        return []


def _layouts_in(value: object, places: int) -> list[str]:
    """Find the innermost values that have cards for more than half of the places."""
    parts = value if isinstance(value, list) else [value]
    if parts is value and (inner := [text for part in parts for text in _layouts_in(part, places)]):
        return inner
    lines = [", ".join(map(_cell, part if isinstance(part, list) else [part])) for part in parts]
    is_flat = all(len(WORD.findall(line)) <= 1 for line in lines)
    text = plain((", " if is_flat else "\n").join(lines))
    cards = set(map(card_of, WORD.findall(text))) - {None, GAP}
    return [text] if 2 * len(cards) > places else []


def _cell(value: object) -> str:
    return (
        "[…]" if isinstance(value, list) else ("" if value is None else str(value)).strip() or GAP
    )


def printed_lines(text: str) -> list[str]:
    """Return the lines that have words, without a table's rules, code fences or brackets."""
    text = re.sub(r"\[ *\]", f" {GAP} ", text.translate(_BARS))
    lines = (re.sub(r"\],\s*$|[\[\]{}]", " ", line) for line in text.splitlines())
    return [line for line in lines if WORD.search(line) and not _RULE.fullmatch(line)]


def without_margins(lines: list[str]) -> list[str]:
    """Return the rows of a table without its frame, or the numbers beside them."""
    if len(lines) > 1:
        lines = _unframed(_unnumbered(_unframed(lines)))
    return [line.replace("|", ",") for line in lines]


def _unframed(lines: list[str]) -> list[str]:
    inside = [found[1] for line in lines if (found := _FRAMED.fullmatch(line))]
    return inside if len(inside) == len(lines) else lines


def _unnumbered(lines: list[str]) -> list[str]:
    numbered = [found for line in lines if (found := _ROW_NUMBER.fullmatch(line))]
    counts = [[str(first + index) for index in range(len(lines))] for first in (0, 1)]
    is_numbered = [found[1] for found in numbered] in counts
    return [found[2] for found in numbered] if is_numbered else lines
