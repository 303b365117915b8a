"""The `work` command, which runs the solver's worker."""

import os
import signal
import sys
from argparse import SUPPRESS, ArgumentParser
from contextlib import AbstractContextManager, ExitStack
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.lib.locks import FolderLock, LockTakenError
from games.management import data


class Command(BaseCommand):
    help = "Run the solver's jobs. `serve` starts this itself, unless given --no-worker."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--heartbeat", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, heartbeat: bool, **options: Any) -> None:
        # A job is safe to interrupt at any point, so Ctrl+C can end the process at once.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if heartbeat:
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(5)  # The server has priority over the solver.
        send_heartbeat = partial(os.write, 1, b".") if heartbeat else lambda: None
        with ExitStack() as stack:
            # One worker for each data folder is enough. A worker that a server started waits as a
            # standby while another one holds the lock.
            while not _try_to_enter(stack, FolderLock("work").held(1 if heartbeat else 3)):
                if not heartbeat:
                    raise CommandError(f"Another worker is running on {settings.DATA_DIR}.")
                send_heartbeat()
            data.migrate()
            from games.jobs import worker

            worker.work(send_heartbeat)
        print("A job has hung, so the worker stops.", file=sys.stderr, flush=True)
        os._exit(1)  # A normal exit would wait for the hung job.


def _try_to_enter(stack: ExitStack, lock: AbstractContextManager[None]) -> bool:
    try:
        stack.enter_context(lock)
    except LockTakenError:
        return False
    return True
