"""The `backup` command, which saves the whole site in one file."""

import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from games.backups import files
from games.lib import database
from games.management import data


class Command(data.DataCommand):
    help = "Save the whole site, with its secret key, in one file. Safe beside a running server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "place", metavar="PATH", help="A new file, or a folder/ for a dated one."
        )

    def handle(self, *args: Any, place: str, **options: Any) -> None:
        path = Path(place)
        if is_folder := path.is_dir() or place.endswith("/"):
            path /= f"samedeal-{timezone.now():%Y%m%dT%H%M%SZ}.backup"
        if path.exists():
            raise CommandError(f"{path} exists already. Give a new name, or a folder.")
        # A SQLite file is copied as it is, so it can be backed up before an upgrade migrates it.
        if database.is_postgresql():
            data.require_current()
        elif not (files.sqlite_files()[0].exists() and connection.introspection.table_names()):
            raise CommandError(database.out_of_date_message())
        try:
            if is_folder:
                path.parent.mkdir(mode=0o700, exist_ok=True)
            files.write(path)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
        except sqlite3.Error as error:
            raise CommandError(f"Cannot copy {database.name()} to {path}: {error}.") from error
        except files.BadBackupError as error:
            raise CommandError(f"The copy of {database.name()} {error}.") from error
        self.stdout.write(f"Saved {path}. It holds seeds and sign-ins, so keep it private.")
