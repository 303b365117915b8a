"""Compressing responses with Brotli or gzip."""

import gzip
import re
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any

import brotli
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

_REFUSED = re.compile(r"\s*q=0(\.0*)?\s*")


@lru_cache(maxsize=100)
def best_encoding(accept_encoding: str) -> str | None:
    """Choose from an Accept-Encoding header. Browsers offer Brotli only on HTTPS and loopback."""
    offers = (each.partition(";") for each in accept_encoding.lower().split(","))
    accepted = {name.strip() for name, _, weight in offers if not _REFUSED.fullmatch(weight)}
    return next((name for name in ("br", "gzip") if name in accepted), None)


@lru_cache(maxsize=1000)
def compress_tightly(content: bytes, encoding: str) -> bytes:
    """This is slow, so it is for files that never change, and each result is kept."""
    compressed: bytes = brotli.compress(content) if encoding == "br" else gzip.compress(content)
    return compressed


def compress_quickly(content: bytes, encoding: str) -> bytes:
    is_brotli = encoding == "br"
    return brotli.compress(content, quality=1) if is_brotli else gzip.compress(content, 1)


def compress_response(
    request: HttpRequest, response: Any, compress: Callable[[bytes, str], bytes]
) -> None:
    patch_vary_headers(response, ["Accept-Encoding"])
    if encoding := best_encoding(request.META.get("HTTP_ACCEPT_ENCODING", "")):
        content = compress(response.getvalue(), encoding)
        if response.streaming:
            response.streaming_content = [content]
        else:
            response.content = content
        response["Content-Encoding"], response["Content-Length"] = encoding, len(content)
        del response["ETag"]  # It stands for the uncompressed bytes.


def compressed_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Compress a view's page, more cheaply than Django's `gzip_page`.

    The page must hold no secret but its CSRF token, because its length could give one away.
    """

    @wraps(view)
    def compressing(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response = view(request, **arguments)
        if response.status_code == 200:
            compress_response(request, response, compress_quickly)
        return response

    return compressing
