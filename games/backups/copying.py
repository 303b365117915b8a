"""Copying every table between two databases of the same release, each SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.db import connections, transaction
from django.db.models import Model
from django_tasks_db.models import DBTaskResult

from games.server.django_databases import reset_sequences_sql, temporary_database

_BATCH_SIZE = 2000


@contextmanager
def sqlite_at(path: Path) -> Iterator[str]:
    """Create or migrate a SQLite file, and yield a temporary database alias for it."""
    alias = "backup"
    with temporary_database(alias, {"ENGINE": "django.db.backends.sqlite3", "NAME": path}):
        call_command("migrate", database=alias, interactive=False, verbosity=0)
        yield alias


def copy(source: str, target: str) -> None:
    """Replace all of the target's data with the source's, in one transaction."""
    connection, models = connections[target], apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target), connection.cursor() as cursor:

        def on_postgresql(*statements: str) -> None:
            for statement in statements if connection.vendor == "postgresql" else ():
                cursor.execute(statement)

        on_postgresql(
            "SET LOCAL idle_in_transaction_session_timeout = 0",
            f"TRUNCATE {', '.join(tables)}",
            *(f"ALTER TABLE {table} DISABLE TRIGGER USER" for table in tables),
        )
        for model in models:
            # SQLite's triggers cannot be disabled, so first delete any rows that they have written
            # while the earlier tables were copied.
            cursor.execute(f"DELETE FROM {model._meta.db_table}")
            # Jobs are not copied. Any that is still needed is queued again.
            if model is not DBTaskResult:
                _copy_rows(model, source, target)
        on_postgresql(
            "SET CONSTRAINTS ALL IMMEDIATE",
            *(f"ALTER TABLE {table} ENABLE TRIGGER USER" for table in tables),
            *reset_sequences_sql(target, models),
            f"ANALYZE {', '.join(tables)}",
        )


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    rows = model._base_manager.using(source).order_by().iterator(_BATCH_SIZE)
    while batch := list(islice(rows, _BATCH_SIZE)):
        model._base_manager.using(target).bulk_create(batch)
