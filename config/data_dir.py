"""The folder that holds the database and the secret key."""

import secrets
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from games.lib import disk


def prepare(folder: Path) -> None:
    """Create the folder and its secret key, or raise an error that says how to fix the problem."""
    try:
        secret_key(folder)
        NamedTemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep data in {folder} ({error.strerror}: {error.filename}). Check who owns "
            "that, or set SAMEDEAL_DATA_DIR to a folder that you can write to."
        ) from error


@cache
def secret_key(folder: Path) -> str:
    """Return the secret key, generated on first use in a file that only its owner can read."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / "secret_key"
    with FileLock(folder / "secret_key.lock"):
        path.touch(mode=0o600)
        with path.open("r+", encoding="utf-8", errors="replace") as file:
            key = file.read().strip()
            if not key:
                key = secrets.token_urlsafe(50)
                file.write(key + "\n")
                file.flush()
                disk.sync(file.fileno())
    return key
