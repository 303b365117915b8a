"""Writing and restoring a backup. Each either completes or changes nothing."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection

from games.lib import database, disk
from games.players.models import SiteKey
from games.players.site_key import site_key
from games.server.django_databases import has_unknown_migrations

from .copying import copy, sqlite_at

_KEY_TABLE = "samedeal_backup"
"""The extra table that marks a file as a backup. It holds the site's secret key."""


class BadBackupError(Exception):
    pass


def write(path: Path) -> None:
    """Save a consistent snapshot of the site, without blocking a running server."""
    key = site_key()
    with _temporary_file(path.parent) as temporary:
        if database.is_postgresql():
            with sqlite_at(temporary) as alias, database.snapshot():
                copy("default", alias)
        with closing(sqlite3.connect(temporary)) as file:
            if not database.is_postgresql():
                connection.ensure_connection()
                connection.connection.backup(file)
            # Leave WAL mode, so that the backup is a single file.
            file.execute("PRAGMA journal_mode=DELETE")
            file.execute(f"CREATE TABLE {_KEY_TABLE} AS SELECT ? AS secret_key", [key])
        _check(temporary)
        _move_durably(temporary, path)


@contextmanager
def opened(path: Path) -> Iterator[tuple[Path, str]]:
    """Yield a temporary copy of a backup, checked and migrated, and the site's secret key."""
    with _temporary_file(settings.DATA_DIR) as temporary:
        shutil.copyfile(path, temporary)
        key = _check(temporary)
        with closing(sqlite3.connect(temporary)) as file:
            file.execute(f"DROP TABLE {_KEY_TABLE}")
        with sqlite_at(temporary) as alias:
            SiteKey.objects.using(alias).update_or_create(pk=1, defaults={"key": key})
        yield temporary, key


def install(temporary: Path, key: str) -> None:
    """Replace the site's data with what `opened` yielded.

    Nothing else may be using the database.
    """
    if database.is_postgresql():
        with sqlite_at(temporary) as alias:
            copy(alias, "default")
        return
    with _temporary_file(settings.DATA_DIR) as new_key:
        new_key.write_text(f"{key}\n", encoding="utf-8")
        connection.close()
        for part in sqlite_files()[1:]:
            part.unlink(missing_ok=True)
        _move_durably(temporary, sqlite_files()[0])
        _move_durably(new_key, settings.DATA_DIR / "secret_key")


def sqlite_files() -> list[Path]:
    return [Path(f"{connection.settings_dict['NAME']}{suffix}") for suffix in ("", "-wal", "-shm")]


def _check(path: Path) -> str:
    """Return the backup's secret key. Raises `BadBackupError` if this release cannot restore it."""
    with closing(sqlite3.connect(path)) as file:
        try:
            key: str = file.execute(f"SELECT secret_key FROM {_KEY_TABLE}").fetchone()[0]
            applied = set(file.execute("SELECT app, name FROM django_migrations"))
            (integrity,) = file.execute("PRAGMA integrity_check(1)").fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_CORRUPT:
                raise BadBackupError(
                    "was not made by the command `backup`, or needs unpacking"
                ) from None
            integrity = str(error)
    if integrity != "ok":
        raise BadBackupError(f"is damaged or cut short ({' '.join(integrity.split())})")
    if has_unknown_migrations(applied):
        raise BadBackupError("comes from a later release. Upgrade SameDeal first")
    return key


@contextmanager
def _temporary_file(folder: Path) -> Iterator[Path]:
    """Yield a private temporary file in this folder, from where it can be renamed atomically."""
    with TemporaryDirectory(dir=folder, prefix=".samedeal-") as scratch:
        temporary = Path(scratch) / "draft"
        temporary.touch(mode=0o600)
        yield temporary


def _move_durably(temporary: Path, path: Path) -> None:
    _fsync(temporary)
    temporary.replace(path)
    _fsync(path.parent)


def _fsync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        disk.sync(descriptor)
    finally:
        os.close(descriptor)
