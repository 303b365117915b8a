"""Answering requests for static files from memory, before Twisted, ASGI or Django see them.

Django serves each file once. An answer that says it never changes is kept here as the bytes to
send, for the next client that accepts the same compression. Only a plain GET is answered in this
way. Any other request goes to Django, which serves the same files.
"""

import re
import time
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.http import HttpResponse

from games.lib import limits
from games.lib.compression import best_encoding
from games.lib.proxies import forwarded

from .message_rate import Allowance

_WHOLE_REQUEST = re.compile(rb"GET (/static/\S+) HTTP/1\.1(\r\n(?:[\w-]+:[ -~]*\r\n)*)\r\n")
_NOT_PLAIN = re.compile(
    rb"\n(?:content-length|transfer-encoding|range|upgrade|connection(?!: keep-alive\r)):"
)
_ACCEPT_ENCODING = re.compile(rb"\naccept-encoding:([^\r]*)")
_FORWARDED_FOR = re.compile(rb"\n(x-forwarded-for):([^\r]*)")
# The other headers are for pages. They would be a fifth of what the play page's files weigh.
_KEPT_HEADERS = (
    "Content-Type",
    "Content-Encoding",
    "Cache-Control",
    "X-Content-Type-Options",
    "Service-Worker-Allowed",
)

_answers: dict[tuple[bytes, str | None], bytes] = {}


def keep(scope: Mapping[str, Any], response: HttpResponse) -> None:
    """Remember this response if it is a whole static file under the current fingerprint."""
    if (
        scope["path"].startswith(settings.STATIC_URL)
        and (scope["method"], response.status_code) == ("GET", 200)
        and "immutable" in response.get("Cache-Control", "")
    ):
        headers = {name: response[name] for name in _KEPT_HEADERS if name in response}
        headers |= {"Content-Length": str(len(response.content)), "Vary": "Accept-Encoding"}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        accepted = [value for name, value in scope["headers"] if name == b"accept-encoding"]
        key = scope["path"].encode(), _encoding(accepted)
        _answers[key] = f"HTTP/1.1 200 OK\r\n{head}\r\n".encode() + response.content


def answer_to(data: bytes, peer: str) -> bytes | None:
    """Return the HTTP answer, if the data is exactly one plain request for a file that is kept."""
    request = _WHOLE_REQUEST.fullmatch(data)
    if request is None or _NOT_PLAIN.search(headers := request[2].lower()):
        return None
    answer = _answers.get((request[1], _encoding(_ACCEPT_ENCODING.findall(headers))))
    scope = {"type": "http", "client": [peer, 0], "headers": _FORWARDED_FOR.findall(headers)}
    return answer if answer and _is_allowed(limits.scope_address(forwarded(scope))) else None


def _encoding(accept_encoding: list[bytes]) -> str | None:
    return best_encoding(b",".join(accept_encoding).decode("latin-1"))


def _is_allowed(address: str) -> bool:
    """Count one file. Django answers an address that is over its allowance, under its own limit."""
    allowance, now = _allowance_of(address), time.monotonic()
    if settings.RATE_LIMITS and allowance.wait(now, 1) > 0:
        return False
    allowance.spend(now, 1)
    return True


@lru_cache(maxsize=10_000)
def _allowance_of(address: str) -> Allowance:
    return Allowance(limits.rate_for(limits.STATIC_FILES, address))
