"""Keeping a worker running beside the server."""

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

_START_SECONDS = 60
_SILENCE_SECONDS = 4  # Less than a move waits for the lock that a frozen worker may hold.
_LONGEST_PAUSE_SECONDS = 30


@contextmanager
def supervised_worker() -> Iterator[None]:
    """Run a worker meanwhile, and replace it whenever it ends or falls silent."""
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
            fate = _run_one(stop)
        except OSError as error:
            fate = f"could not start ({error})"
        if not stop.is_set():
            is_flapping = time.monotonic() - started < _START_SECONDS
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS) if is_flapping else 1
            logger.error("The worker %s. Another starts in %d s.", fate, pause)
            stop.wait(pause)


def _run_one(stop: threading.Event) -> str:
    """Run one worker, and say what became of it.

    It writes its heartbeat to a pipe. If this process is killed, that write fails and ends it too.
    """
    with subprocess.Popen(
        [sys.executable, "-m", "django", "work", "--heartbeat"],
        cwd=settings.BASE_DIR,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        bufsize=0,
        start_new_session=True,  # Ctrl+C is for the server.
    ) as worker:
        assert worker.stdout
        try:
            heard = select.poll()  # select() fails once the process has 1,024 files open.
            heard.register(worker.stdout, select.POLLIN)
            deadline = time.monotonic() + _START_SECONDS
            while time.monotonic() < deadline and not stop.is_set():
                if heard.poll(200):
                    if not worker.stdout.read(4096):
                        return f"ended with status {worker.wait()}"
                    deadline = time.monotonic() + _SILENCE_SECONDS
            return "fell silent"
        finally:
            worker.kill()
