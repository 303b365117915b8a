"""Absolute URLs for links that people share."""

from django.conf import settings
from django.http import HttpRequest


def share_link(request: HttpRequest, path: str) -> str:
    """Return the absolute URL at which other people can reach this path."""
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )
