from django.conf import settings
from django.http import HttpRequest


def share_link(request: HttpRequest, path: str) -> str:
    """The address under which other people reach this path."""
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )
