"""Compressing files that never change, as tightly as the client allows."""

import gzip
import re
from functools import lru_cache

import brotli

_REFUSED = re.compile(r"\s*q=0(\.0*)?\s*")


@lru_cache(maxsize=100)
def best_encoding(accept_encoding: str) -> str | None:
    """Choose from an Accept-Encoding header. Browsers offer Brotli only on HTTPS and loopback."""
    offers = (each.partition(";") for each in accept_encoding.lower().split(","))
    accepted = {name.strip() for name, _, weight in offers if not _REFUSED.fullmatch(weight)}
    return next((name for name in ("br", "gzip") if name in accepted), None)


@lru_cache(maxsize=1000)
def compress(content: bytes, encoding: str) -> bytes:
    """This is slow, so each result is kept."""
    compressed: bytes = brotli.compress(content) if encoding == "br" else gzip.compress(content)
    return compressed
