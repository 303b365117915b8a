"""Getting the database ready for a command."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def migrate() -> None:
    """Create or upgrade the database. Commands that start together take turns."""
    with FileLock(settings.DATA_DIR / "migrate.lock"):
        if needs_migrating():
            call_command("migrate", interactive=False, verbosity=0)


def needs_migrating() -> bool:
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot open the database {name}: {error}.") from error
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
