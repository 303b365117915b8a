"""Getting the database ready for a command."""

import math

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from games import database
from games.cluster.locks import SiteLock


def migrate() -> None:
    """Create or upgrade the database. Commands that start together take turns."""
    with SiteLock("migrate").held(math.inf):
        if needs_migrating():
            call_command("migrate", interactive=False, verbosity=0)


def needs_migrating() -> bool:
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        raise CommandError(database.unusable(error)) from error
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def require_current() -> None:
    if needs_migrating():
        raise CommandError(database.out_of_date())
