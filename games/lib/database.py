"""Which database this is, and how its failures are told."""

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
    """The block's queries all see the database as it was at one moment, and hold up no writer."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN")  # Not `atomic`, which takes SQLite's write lock.
        try:
            if is_postgresql():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield
        finally:
            cursor.execute("ROLLBACK")


def name() -> str:
    """For messages. It holds no password."""
    found = connection.settings_dict
    if is_postgresql():
        return f"the PostgreSQL database {found['NAME']} on {found['HOST'] or 'this machine'}"
    return f"the database {found['NAME']}"


def unusable(error: Exception) -> str:
    return f"Cannot use {name()}: {_one_line(error)}. Check {_setting()}."


def out_of_date() -> str:
    where = f"at DATABASE_URL ({name()})" if is_postgresql() else f"in {settings.DATA_DIR}"
    fix = f"Check {_setting()}, or run the command `migrate`."
    return f"There is no up-to-date database {where}. {fix}"


def log_outage(error: BaseException) -> None:
    global _failed_at, _is_down
    _failed_at, _is_down = time.monotonic(), True
    logger.error("The database is unavailable: %s", _one_line(error))


def log_recovery() -> None:
    global _is_down
    if _is_down:
        _is_down = False
        logger.info("The database is back.")


def has_failed_since(moment: float) -> bool:
    """Whether this process has met an outage since this reading of `time.monotonic`."""
    return _failed_at > moment


def _setting() -> str:
    return "DATABASE_URL" if is_postgresql() else "SAMEDEAL_DATA_DIR"


def _one_line(error: BaseException) -> str:
    return str(error).partition("\n")[0].rstrip(".")
