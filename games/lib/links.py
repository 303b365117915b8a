"""Absolute URLs for links that people share."""

import re
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def share_link(request: HttpRequest, path: str) -> str:
    """Return the absolute URL at which other people can reach this path."""
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )


def is_local(link: str) -> bool:
    """Whether this absolute URL works only on the machine that serves it."""
    return bool(re.fullmatch(r"(.+\.)?localhost|127\.[\d.]+|::1", urlsplit(link).hostname or ""))
