"""Named locks that work across processes and machines, and are released when their process ends."""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from typing import TextIO

from django.conf import settings
from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from . import database

logger = logging.getLogger(__name__)


class LockTakenError(Exception):
    """Another process has the lock."""


def advisory_lock(name: str, *, shared: bool = False) -> None:
    """Wait for the named lock, and hold it until the transaction ends.

    Take it before a check and the write that depends on the check, when there is no row to lock. On
    SQLite it does nothing, because transactions there already run one at a time.
    """
    if database.is_postgresql():
        _pg_lock_call(connection, "pg_advisory_xact_lock", name, shared)


@contextmanager
def presence_lock(name: str) -> Iterator[None]:
    """Hold a shared lock during the block, so that other machines can tell that it is running."""
    if database.is_postgresql():
        _pg_lock_call(connection, "pg_advisory_lock", name, shared=True)
    try:
        yield
    finally:
        if database.is_postgresql():
            _pg_lock_call(connection, "pg_advisory_unlock", name, shared=True)


def has_presence_lock(name: str) -> bool:
    """Whether any process is inside `presence_lock(name)`.

    This is always false on SQLite, where the site runs on one machine.
    """
    return database.is_postgresql() and not _pg_lock_call(
        connection, "pg_try_advisory_xact_lock", name
    )


class Lock(ABC):
    """A lock that does not depend on a transaction, so it can be held for a process's lifetime."""

    def __init__(self, name: str, *, shared: bool = False) -> None:
        self._name = name
        self._shared = shared

    @contextmanager
    def held(self, wait_seconds: float) -> Iterator[None]:
        """Hold the lock during the block. Raises `LockTakenError` if it is not free in time."""
        deadline = time.monotonic() + wait_seconds
        with closing(self._open()):
            while not self._try_acquire():
                if time.monotonic() >= deadline:
                    raise LockTakenError(self._name)
                time.sleep(0.1)
            yield

    def renew(self) -> None:  # noqa: B027
        """Acquire the lock again if it has been lost. Only a PostgreSQL lock can be lost."""

    @abstractmethod
    def _open(self) -> TextIO | BaseDatabaseWrapper:
        """Open the file or connection that will hold the lock. Closing it releases the lock."""

    @abstractmethod
    def _try_acquire(self) -> bool: ...


class FolderLock(Lock):
    """A file lock among the processes that share the data folder."""

    def _open(self) -> TextIO:
        self._file: TextIO = (settings.DATA_DIR / f"{self._name}.lock").open("a")
        return self._file

    def _try_acquire(self) -> bool:
        import fcntl  # Windows lacks it, and every command imports this module.

        mode = fcntl.LOCK_SH if self._shared else fcntl.LOCK_EX
        try:
            fcntl.flock(self._file, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


class _AdvisoryLock(Lock):
    """A PostgreSQL advisory lock, held on a database connection of its own."""

    _is_lost = False

    def renew(self) -> None:
        """Reconnect and lock again if the connection has died, as when PostgreSQL restarts."""
        if self._is_lost or not self._connection.is_usable():
            self._is_lost = True
            self._connection.close()
            self._is_lost = not self._try_acquire()
            if self._is_lost:
                logger.error("Another process took the %s lock. Stop one of the two.", self._name)

    def _open(self) -> BaseDatabaseWrapper:
        self._connection: BaseDatabaseWrapper = connections.create_connection("default")
        self._connection.inc_thread_sharing()
        return self._connection

    def _try_acquire(self) -> bool:
        return _pg_lock_call(self._connection, "pg_try_advisory_lock", self._name, self._shared)


def site_lock(name: str, *, shared: bool = False) -> Lock:
    """Return a lock among all the processes that share the database, on any machine."""
    return (_AdvisoryLock if database.is_postgresql() else FolderLock)(name, shared=shared)


def _pg_lock_call(
    db_connection: BaseDatabaseWrapper, function: str, name: str, shared: bool = False
) -> bool:
    key = int.from_bytes(sha256(name.encode()).digest()[:8], signed=True)
    with db_connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}{'_shared' * shared}(%s)", [key])
        return bool(cursor.fetchone()[0])
