import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_write_locks: dict[str, threading.Lock] = {}


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: list[str] | None = None) -> str:
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")  # Django's regular expression is far slower.
        return super().convert_query(query, param_names=param_names)  # type: ignore[misc,no-any-return]


class DatabaseWrapper(base.DatabaseWrapper):
    """Makes this process's transactions queue for a lock before they ask for SQLite's.

    SQLite has no queue: a writer that finds it locked sleeps for longer and longer between tries.
    Under load, new writers then keep getting in first, and the earliest ones time out.
    """

    _held_lock: "threading.Lock | None" = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # SQLite would create the file readable by everyone. Its journal files copy this mode.
        with suppress(OSError):
            Path(conn_params["database"]).touch(mode=0o600, exist_ok=False)
        return super().get_new_connection(conn_params)

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=_Cursor)

    def _start_transaction_under_autocommit(self) -> None:
        lock = _write_locks.setdefault(str(self.settings_dict["NAME"]), threading.Lock())
        timeout_seconds, started = self.settings_dict["OPTIONS"]["timeout"], time.monotonic()
        if not lock.acquire(timeout=timeout_seconds):
            raise OperationalError("database is locked")
        self._held_lock, waited = lock, time.monotonic() - started
        try:
            if waited > 1:
                # Another process may hold SQLite's lock. Keep both waits within the one timeout.
                self._set_busy_timeout(timeout_seconds - waited)
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._release_lock()
            raise
        finally:
            if waited > 1:
                self._set_busy_timeout(timeout_seconds)

    def _set_autocommit(self, autocommit: bool) -> None:
        """Release the lock. Django turns autocommit back on after every commit or rollback."""
        try:
            super()._set_autocommit(autocommit)  # type: ignore[misc]
        finally:
            self._release_lock()

    def _close(self) -> Any:
        try:
            return super()._close()  # type: ignore[misc]
        finally:
            self._release_lock()

    def _release_lock(self) -> None:
        if self._held_lock:
            self._held_lock.release()
            self._held_lock = None

    def _set_busy_timeout(self, seconds: float) -> None:
        self.connection.execute(f"PRAGMA busy_timeout = {max(0, int(seconds * 1000))}")
