"""Locating the templates and static files, and fingerprinting the static files."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

import django

_HERE = Path(__file__).resolve().parent
ROOT = _HERE if (_HERE / "templates").is_dir() else _HERE.parent
"""The folder that holds templates/ and static/: this package in a wheel, its parent in a clone."""


def fingerprint() -> str:
    """Return a hash that changes whenever a static file does, including the Django admin's.

    The scripts' translations count as static files.
    """
    digest = sha256(django.__version__.encode())
    translations = (_HERE.parent / "games" / "locale").rglob("djangojs.mo")
    for path in sorted([*(ROOT / "static").rglob("*.*"), *translations]):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def script_hash(template: str) -> str:
    """Return the source by which a content security policy allows this one inline script."""
    script = (ROOT / "templates" / template).read_text("utf-8")
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
