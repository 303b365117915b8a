"""Database helpers: read-only snapshots, error messages and the logging of outages."""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django import db
from django.conf import settings
from django.db import connection

logger = logging.getLogger(__name__)

OUTAGES = (db.OperationalError, db.InterfaceError, db.InternalError)
"""What Django raises when the database is down, locked, full or read-only."""

_failed_at, _is_down = -math.inf, False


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
    global _failed_at, _is_down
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
