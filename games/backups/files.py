"""Writing a backup, and reading one back. Either happens whole or not at all."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.lib import database
from games.players.models import SiteKey
from games.players.site_key import site_key

from .copying import copy, sqlite_at

_KEY_TABLE = "samedeal_backup"
"""The one table that a backup has and a database lacks. It holds the secret key."""


class BadBackupError(Exception):
    pass


def write(path: Path) -> None:
    """Save the site as it is at one moment. It holds up no running server."""
    key = site_key()
    with _draft_in(path.parent) as draft:
        if database.is_postgresql():
            with sqlite_at(draft) as alias, database.snapshot():
                copy("default", alias)
        with closing(sqlite3.connect(draft)) as file:
            if not database.is_postgresql():
                connection.ensure_connection()
                connection.connection.backup(file)
            file.execute("PRAGMA journal_mode=DELETE")  # So that it is one file.
            file.execute(f"CREATE TABLE {_KEY_TABLE} AS SELECT ? AS secret_key", [key])
        _check(draft)
        _put(draft, path)


@contextmanager
def opened(path: Path) -> Iterator[tuple[Path, str]]:
    """A checked copy of a backup, as a database of this release, and the site's key."""
    with _draft_in(settings.DATA_DIR) as draft:
        shutil.copyfile(path, draft)
        key = _check(draft)
        with closing(sqlite3.connect(draft)) as file:
            file.execute(f"DROP TABLE {_KEY_TABLE}")
        with sqlite_at(draft) as alias:
            SiteKey.objects.using(alias).update_or_create(pk=1, defaults={"key": key})
        yield draft, key


def install(draft: Path, key: str) -> None:
    """Make an opened backup the site's data. Nothing else may be using the database."""
    if database.is_postgresql():
        with sqlite_at(draft) as alias:
            copy(alias, "default")
        return
    with _draft_in(settings.DATA_DIR) as new_key:
        new_key.write_text(f"{key}\n", encoding="utf-8")
        connection.close()
        for part in sqlite_files()[1:]:
            part.unlink(missing_ok=True)
        _put(draft, sqlite_files()[0])
        _put(new_key, settings.DATA_DIR / "secret_key")


def sqlite_files() -> list[Path]:
    return [Path(f"{connection.settings_dict['NAME']}{end}") for end in ("", "-wal", "-shm")]


def _check(path: Path) -> str:
    """Raise `BadBackupError` unless this release can open the file, and give its key."""
    with closing(sqlite3.connect(path)) as file:
        try:
            key: str = file.execute(f"SELECT secret_key FROM {_KEY_TABLE}").fetchone()[0]
            applied = set(file.execute("SELECT app, name FROM django_migrations"))
            (verdict,) = file.execute("PRAGMA integrity_check(1)").fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_CORRUPT:
                raise BadBackupError(
                    "was not made by the command `backup`, or needs unpacking"
                ) from None
            verdict = str(error)
    if verdict != "ok":
        raise BadBackupError(f"is damaged or cut short ({' '.join(verdict.split())})")
    loader = MigrationLoader(None)
    if any(each[0] in loader.migrated_apps for each in applied - set(loader.disk_migrations)):
        raise BadBackupError("comes from a later release. Upgrade SameDeal first")
    return key


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """A file that only its owner can read, on the same disk as where it is to go."""
    with TemporaryDirectory(dir=folder, prefix=".samedeal-") as scratch:
        draft = Path(scratch) / "draft"
        draft.touch(mode=0o600)
        yield draft


def _put(draft: Path, path: Path) -> None:
    _sync(draft)
    draft.replace(path)
    _sync(path.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
