"""Running the worker as a child process of the server, and restarting it when it fails."""

import logging
import select
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

logger = logging.getLogger(__name__)

_STARTUP_SECONDS = 60
# This is less than a move waits for a database lock, which a frozen worker may be holding.
_HEARTBEAT_TIMEOUT_SECONDS = 4
_MAX_PAUSE_SECONDS = 30


@contextmanager
def supervised_worker() -> Iterator[None]:
    """Run a worker during the block, and restart it whenever it exits or its heartbeat stops."""
    stop = threading.Event()
    thread = threading.Thread(target=_supervise, args=[stop], name="supervisor", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _supervise(stop: threading.Event) -> None:
    pause = 0.5
    while not stop.is_set():
        started = time.monotonic()
        try:
            outcome = _run_one(stop)
        except OSError as error:
            outcome = f"could not start ({error})"
        if not stop.is_set():
            is_flapping = time.monotonic() - started < _STARTUP_SECONDS
            pause = min(2 * pause, _MAX_PAUSE_SECONDS) if is_flapping else 1
            logger.error("The worker %s. Another starts in %d s.", outcome, pause)
            stop.wait(pause)


def _run_one(stop: threading.Event) -> str:
    """Run one worker, and return a phrase for the log that says how it ended.

    The worker writes its heartbeat to a pipe. If this process is killed, the next write fails,
    which ends the worker too.
    """
    with subprocess.Popen(
        [sys.executable, "-m", "django", "work", "--heartbeat"],
        cwd=settings.BASE_DIR,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        bufsize=0,
        # In its own group it misses Ctrl+C, which is for the server. It stays in the server's
        # session, because Linux weighs a low priority only against the rest of the same session.
        process_group=0,
    ) as worker:
        assert worker.stdout
        try:
            poller = select.poll()  # select() fails once the process has 1,024 files open.
            poller.register(worker.stdout, select.POLLIN)
            deadline = time.monotonic() + _STARTUP_SECONDS
            while time.monotonic() < deadline and not stop.is_set():
                if poller.poll(200):
                    if not worker.stdout.read(4096):
                        return f"ended with status {worker.wait()}"
                    deadline = time.monotonic() + _HEARTBEAT_TIMEOUT_SECONDS
            return "fell silent"
        finally:
            worker.kill()
