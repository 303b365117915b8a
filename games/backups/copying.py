"""Copying every table from one database to another of the same release, of either kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import Model
from django_tasks_db.models import DBTaskResult

_A_BATCH = 2000


@contextmanager
def sqlite_at(path: Path) -> Iterator[str]:
    """The alias of a SQLite file, which is created or brought up to date."""
    alias = "backup"
    described = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[alias] = connections.configure_settings(described)["default"]
    try:
        call_command("migrate", database=alias, interactive=False, verbosity=0)
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def copy(source: str, target: str) -> None:
    """Replace all that the target holds, in one transaction."""
    line, models = connections[target], apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target), line.cursor() as cursor:

        def on_postgresql(*statements: str) -> None:
            for statement in statements if line.vendor == "postgresql" else ():
                cursor.execute(statement)

        on_postgresql(
            "SET LOCAL idle_in_transaction_session_timeout = 0",
            f"TRUNCATE {', '.join(tables)}",
            *(f"ALTER TABLE {table} DISABLE TRIGGER USER" for table in tables),
        )
        for model in models:
            # SQLite's triggers cannot be turned off, so what they have derived goes as well.
            cursor.execute(f"DELETE FROM {model._meta.db_table}")
            if model is not DBTaskResult:  # Whatever job is still needed gets queued again.
                _copy_rows(model, source, target)
        on_postgresql(
            "SET CONSTRAINTS ALL IMMEDIATE",
            *(f"ALTER TABLE {table} ENABLE TRIGGER USER" for table in tables),
            *line.ops.sequence_reset_sql(no_style(), models),
            f"ANALYZE {', '.join(tables)}",
        )


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    rows = model._base_manager.using(source).order_by().iterator(_A_BATCH)
    while batch := list(islice(rows, _A_BATCH)):
        model._base_manager.using(target).bulk_create(batch)
