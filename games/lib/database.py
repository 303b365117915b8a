"""Database helpers: session settings, read-only snapshots, error messages and outages."""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import db
from django.conf import settings
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

logger = logging.getLogger(__name__)

OUTAGES = (db.OperationalError, db.InterfaceError, db.InternalError)
"""What Django raises when the database is down, locked, full or read-only."""

_SAMPLED_ROWS = 2000
"""How much of each index `analyze` reads, so that it holds the write lock only for a moment."""
_FEW_ROWS = 1000

_failed_at, _is_down = -math.inf, False


class TooSlowError(db.OperationalError):
    """Work on a thread was given up. The cause may be the database, the load or the work itself."""


def configure_session(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Apply `SESSION_SETTINGS` to a new connection, except any that DATABASE_URL has set.

    They cannot be sent as the connection's `options`, which PgBouncer refuses or ignores.
    """
    if wanted := connection.settings_dict.get("SESSION_SETTINGS"):
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config(name, value, false) "
                "FROM unnest(%s::text[], %s::text[]) AS wanted (name, value) "
                "JOIN pg_settings USING (name) WHERE source <> 'client'",
                [[*wanted], [*wanted.values()]],
            )


def is_postgresql() -> bool:
    return connection.vendor == "postgresql"


@contextmanager
def snapshot() -> Iterator[None]:
    """Let all of the block's queries see the database at one moment, without blocking writers."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN")  # `atomic` would take SQLite's write lock.
        try:
            if is_postgresql():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield
        finally:
            cursor.execute("ROLLBACK")


def analyze(*, uneven_table: str) -> None:
    """Renew the statistics by which SQLite chooses its indexes. PostgreSQL does so by itself.

    Of `uneven_table` it keeps only the sizes, because its average rows for a key would mislead.
    """
    if is_postgresql():
        return
    with transaction.atomic(), connection.cursor() as cursor:
        # Dropping the table changes the schema, which makes every connection read the new figures.
        cursor.execute("DROP TABLE IF EXISTS sqlite_stat1")
        cursor.execute(f"PRAGMA analysis_limit = {_SAMPLED_ROWS}")
        cursor.execute("ANALYZE")
        # SQLite scans whatever it takes to be tiny, and that may grow a thousandfold by the next
        # run. So no size is given as smaller than `_FEW_ROWS`. A row begins with its size.
        cursor.execute(
            "UPDATE sqlite_stat1 SET stat = CAST(max(CAST(stat AS INTEGER), %(few)s) AS TEXT) "
            "WHERE tbl = %(uneven)s OR CAST(stat AS INTEGER) < %(few)s",
            {"few": _FEW_ROWS, "uneven": uneven_table},
        )
        cursor.execute("ANALYZE sqlite_master")


def name() -> str:
    """Describe the database for use in a message. The description holds no password."""
    config = connection.settings_dict
    if is_postgresql():
        return f"the PostgreSQL database {config['NAME']} on {config['HOST'] or 'this machine'}"
    return f"the database {config['NAME']}"


def unusable_message(error: Exception) -> str:
    return f"Cannot use {name()}: {_first_line(error)}. Check {_setting_name()}."


def out_of_date_message() -> str:
    where = f"at DATABASE_URL ({name()})" if is_postgresql() else f"in {settings.DATA_DIR}"
    fix = f"Check {_setting_name()}, or run the command `migrate`."
    return f"There is no up-to-date database {where}. {fix}"


def log_outage(error: BaseException) -> None:
    """Log one of the `OUTAGES`. Mere slowness is not blamed on the database."""
    global _failed_at, _is_down
    if isinstance(error, TooSlowError):
        logger.warning("The server is not keeping up: %s", error)
        return
    _failed_at, _is_down = time.monotonic(), True
    logger.error("The database is unavailable: %s", _first_line(error))


def log_recovery() -> None:
    global _is_down
    if _is_down:
        _is_down = False
        logger.info("The database is back.")


def has_failed_since(monotonic_time: float) -> bool:
    """Whether this process has logged an outage since the given value of `time.monotonic`."""
    return _failed_at > monotonic_time


def _setting_name() -> str:
    return "DATABASE_URL" if is_postgresql() else "SAMEDEAL_DATA_DIR"


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0].rstrip(".")
