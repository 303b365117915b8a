"""Files that are written piece by piece as they are sent, so that memory stays flat."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.http import StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header


class Download(StreamingHttpResponse):
    """An attachment. `server.downloads` reads its pieces on another thread, after the view."""

    def __init__(self, filename: str, content_type: str, pieces: Iterable[str | bytes]) -> None:
        super().__init__(
            _in_language(translation.get_language(), pieces),
            content_type,
            headers={"Content-Disposition": content_disposition_header(True, filename)},
        )


def _in_language(language: str, pieces: Iterable[str | bytes]) -> Iterator[str | bytes]:
    with translation.override(language):
        yield from pieces


def json_pieces(value: Any, encoder: json.JSONEncoder) -> Iterator[str]:
    """Encode a value as JSON. An iterator, even in a dict, is written as a list, item by item."""
    comma, colon = encoder.item_separator, encoder.key_separator
    if isinstance(value, dict) and any(isinstance(each, Iterator) for each in value.values()):
        yield "{"
        for number, key in enumerate(sorted(value) if encoder.sort_keys else value):
            yield f"{comma if number else ''}{encoder.encode(key)}{colon}"
            yield from json_pieces(value[key], encoder)
        yield "}"
    elif isinstance(value, Iterator):
        yield "["
        for number, item in enumerate(value):
            yield comma if number else ""
            yield from json_pieces(item, encoder)
        yield "]"
    else:
        yield encoder.encode(value)
