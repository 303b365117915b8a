"""Locks by name, which hold across processes and machines, and end with their process."""

import fcntl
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
    """Wait for this name, and keep it until the transaction ends.

    Use it before a check and the write that depends on it, where there is no row to lock. On
    SQLite every transaction takes turns with every other already.
    """
    if database.is_postgresql():
        _call(connection, "pg_advisory_xact_lock", name, shared)


@contextmanager
def presence_lock(name: str) -> Iterator[None]:
    """Show other machines that this thread is alive, for as long as the block runs."""
    if database.is_postgresql():
        _call(connection, "pg_advisory_lock", name, shared=True)
    try:
        yield
    finally:
        if database.is_postgresql():
            _call(connection, "pg_advisory_unlock", name, shared=True)


def has_presence_lock(name: str) -> bool:
    """Whether a thread anywhere is within `presence_lock(name)`. SQLite has no other machines."""
    return database.is_postgresql() and not _call(connection, "pg_try_advisory_xact_lock", name)


class Lock(ABC):
    def __init__(self, name: str, *, shared: bool = False) -> None:
        self._name = name
        self._shared = shared

    @contextmanager
    def held(self, wait_seconds: float) -> Iterator[None]:
        """Raises `LockTakenError` if it is not free in time."""
        deadline = time.monotonic() + wait_seconds
        with closing(self._open()):
            while not self._try():
                if time.monotonic() >= deadline:
                    raise LockTakenError(self._name)
                time.sleep(0.1)
            yield

    def renew(self) -> None:  # noqa: B027
        """Take the lock again, if it is of a kind that can be lost."""

    @abstractmethod
    def _open(self) -> TextIO | BaseDatabaseWrapper:
        """What holds the lock until it is closed."""

    @abstractmethod
    def _try(self) -> bool: ...


class FolderLock(Lock):
    """Holds among the processes that share the data folder."""

    def _open(self) -> TextIO:
        self._file: TextIO = (settings.DATA_DIR / f"{self._name}.lock").open("a")
        return self._file

    def _try(self) -> bool:
        mode = fcntl.LOCK_SH if self._shared else fcntl.LOCK_EX
        try:
            fcntl.flock(self._file, mode | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


class _AdvisoryLock(Lock):
    _is_lost = False

    def renew(self) -> None:
        """PostgreSQL forgets its locks when it restarts."""
        if self._is_lost or not self._line.is_usable():
            self._is_lost = True
            self._line.close()
            self._is_lost = not self._try()
            if self._is_lost:
                logger.error("Another process took the %s lock. Stop one of the two.", self._name)

    def _open(self) -> BaseDatabaseWrapper:
        self._line: BaseDatabaseWrapper = connections.create_connection("default")
        self._line.inc_thread_sharing()
        return self._line

    def _try(self) -> bool:
        return _call(self._line, "pg_try_advisory_lock", self._name, self._shared)


def site_lock(name: str, *, shared: bool = False) -> Lock:
    """Holds among the processes that share the database, on whichever machine."""
    return (_AdvisoryLock if database.is_postgresql() else FolderLock)(name, shared=shared)


def _call(line: BaseDatabaseWrapper, function: str, name: str, shared: bool = False) -> bool:
    key = int.from_bytes(sha256(name.encode()).digest()[:8], signed=True)
    with line.cursor() as cursor:
        cursor.execute(f"SELECT {function}{'_shared' * shared}(%s)", [key])
        return bool(cursor.fetchone()[0])
