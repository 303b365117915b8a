"""Where the templates and static files are."""

from hashlib import sha256
from pathlib import Path

import django

_HERE = Path(__file__).resolve().parent
ROOT = _HERE if (_HERE / "templates").is_dir() else _HERE.parent
"""A wheel carries them inside this package. In a clone they lie beside it."""


def fingerprint() -> str:
    """Changes whenever a static file does, the admin's included."""
    digest = sha256(django.__version__.encode())
    for path in sorted((ROOT / "static").rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]
