"""Database chores for which Django has no documented API."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.color import no_style
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model


def has_unapplied_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def has_unknown_migrations(applied: set[tuple[str, str]]) -> bool:
    """Whether any of these (app, name) pairs is a migration that an installed app does not have."""
    loader = MigrationLoader(None)
    return any(app in loader.migrated_apps for app, _ in applied - set(loader.disk_migrations))


@contextmanager
def temporary_database(alias: str, options: dict[str, Any]) -> Iterator[None]:
    """Make a database available for the block, as if `DATABASES` had these options for it."""
    connections.settings[alias] = connections.configure_settings({"default": options})["default"]
    try:
        yield
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def reset_sequences_sql(alias: str, models: list[type[Model]]) -> list[str]:
    """The statements that make each model's next id follow its highest one."""
    return connections[alias].ops.sequence_reset_sql(no_style(), models)
