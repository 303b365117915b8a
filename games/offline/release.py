"""The service worker's address, which changes whenever the offline pages could."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.urls import reverse

_GAMES = Path(__file__).resolve().parents[1]


@cache
def worker_url(language: str) -> str:
    """A browser installs the worker afresh when a page gives it another address."""
    return f"{reverse('service-worker')}?release={_release()}&language={language}"


@cache
def _release() -> str:
    digest = sha256(f"{settings.STATIC_URL} {settings.DAILY_GAMES}".encode())
    templates = (settings.ASSETS_DIR / "templates").rglob("*.*")
    for path in sorted([*templates, *_GAMES.rglob("*.py"), *_GAMES.rglob("*.mo")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
