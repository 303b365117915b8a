"""The `restore` command, which loads a backup."""

import os
import shutil
import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone

from games.backups import files
from games.lib import database
from games.lib.locks import FolderLock, LockTakenError, site_lock
from games.management import data
from games.models import Attempt, Challenge
from games.players import audit
from games.players.models import Player


class Command(data.DataCommand):
    help = "Load a backup into SQLite, or into PostgreSQL if DATABASE_URL is set."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="A file that `backup` made.")
        parser.add_argument(
            "--replace", action="store_true", help="Replace a site's data, keeping a copy of it."
        )

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        if settings.DATA_DIR.stat().st_uid != os.geteuid() == 0:
            raise CommandError(
                f"Run this as the owner of {settings.DATA_DIR}, who could not open root's files."
            )
        try:
            with (
                site_lock("serve").held(wait_seconds=1),
                FolderLock("work").held(wait_seconds=1),
                files.opened(path) as (backup_copy, key),
            ):
                if database.is_postgresql():
                    data.migrate()
                if _holds_data():
                    if not replace:
                        raise CommandError(
                            f"There is data in {database.name()}. To replace it, add --replace."
                        )
                    self.stdout.write(f"The data that was here is kept in {_save_existing_data()}.")
                files.install(backup_copy, key)
        except LockTakenError:
            raise CommandError("A server or worker is using this data. Stop it first.") from None
        except files.BadBackupError as error:
            raise CommandError(f"{path} {error}. Nothing has changed.") from error
        except OSError as error:
            raise CommandError(f"Cannot restore {path}: {error.strerror}.") from error
        players = Player.objects.exclude(username=audit.COMMAND_LINE)
        self.stdout.write(
            f"Restored into {database.name()}. Players: {players.count()}. "
            f"Challenges: {Challenge.objects.count()}. Attempts: {Attempt.objects.count()}."
        )


def _holds_data() -> bool:
    try:
        tables = connection.introspection.table_names()
        return bool(tables) and (Player.objects.exists() or Challenge.objects.exists())
    except DatabaseError:
        if database.is_postgresql():
            raise
        return True  # A damaged file may still hold data that can be recovered.


def _save_existing_data() -> Path:
    """Back up the data that is about to be replaced, or copy its files if it is damaged."""
    folder = Path(mkdtemp(dir=settings.DATA_DIR, prefix=f"replaced-{timezone.now():%Y%m%d}-"))
    try:
        files.write(folder / "samedeal.backup")
    except (DatabaseError, sqlite3.Error, files.BadBackupError):
        if database.is_postgresql():
            raise
        for part in (*files.sqlite_files(), settings.DATA_DIR / "secret_key"):
            if part.exists():
                shutil.copy2(part, folder)
        return folder
    return folder / "samedeal.backup"
