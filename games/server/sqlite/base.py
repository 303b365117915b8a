import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_turns: dict[str, threading.Lock] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    """This process's transactions wait in line.

    SQLite has no queue: a writer that finds it locked sleeps for longer and longer. In a rush the
    newcomers then keep winning, and those who came first run out of time.
    """

    _turn: "threading.Lock | None" = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        with suppress(OSError):  # SQLite would make it readable by all. Its other files follow it.
            Path(conn_params["database"]).touch(mode=0o600, exist_ok=False)
        return super().get_new_connection(conn_params)

    def _start_transaction_under_autocommit(self) -> None:
        turn = _turns.setdefault(str(self.settings_dict["NAME"]), threading.Lock())
        timeout_seconds, began = self.settings_dict["OPTIONS"]["timeout"], time.monotonic()
        if not turn.acquire(timeout=timeout_seconds):
            raise OperationalError("database is locked")
        self._turn, waited = turn, time.monotonic() - began
        try:
            if waited > 1:  # Another process has the lock, and the two waits must not add up.
                self._wait_at_most(timeout_seconds - waited)
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        except BaseException:
            self._pass_turn()
            raise
        finally:
            if waited > 1:
                self._wait_at_most(timeout_seconds)

    def _set_autocommit(self, autocommit: bool) -> None:
        """Django turns autocommit back on when a transaction ends, in whichever way."""
        try:
            super()._set_autocommit(autocommit)  # type: ignore[misc]
        finally:
            self._pass_turn()

    def _close(self) -> Any:
        try:
            return super()._close()  # type: ignore[misc]
        finally:
            self._pass_turn()

    def _pass_turn(self) -> None:
        if self._turn:
            self._turn.release()
            self._turn = None

    def _wait_at_most(self, seconds: float) -> None:
        self.connection.execute(f"PRAGMA busy_timeout = {max(0, int(seconds * 1000))}")
