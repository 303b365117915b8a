"""Checking and migrating the database before a command runs."""

import math

from django.core.checks import Tags
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from games.lib import database
from games.lib.locks import site_lock
from games.server.django_databases import has_unapplied_migrations


class DataCommand(BaseCommand):
    """A command that needs no pages. Checking those would double its time to start."""

    requires_system_checks = [Tags.models]


def migrate() -> None:
    """Create or upgrade the database, under a lock in case several commands start together."""
    with site_lock("migrate").held(math.inf):
        if needs_migrating():
            if database.is_postgresql():
                _check_postgresql_setup()
            call_command("migrate", interactive=False, verbosity=0)


def needs_migrating() -> bool:
    try:
        return has_unapplied_migrations()
    except DatabaseError as error:
        raise CommandError(database.unusable_message(error)) from error


def require_current() -> None:
    if needs_migrating():
        raise CommandError(database.out_of_date_message())


def _check_postgresql_setup() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('server_encoding') = 'UTF8' "
            "AND has_schema_privilege(current_schema(), 'CREATE')"
        )
        if not cursor.fetchone()[0]:
            raise CommandError(
                f"Cannot use {database.name()}: it must be in UTF-8, and its user must be able to "
                "create tables. Make one with `createdb -O USER -E UTF8 -T template0 NAME`."
            )
