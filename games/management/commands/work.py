import os
import signal
import sys
from argparse import SUPPRESS, ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from filelock import FileLock, Timeout

from games.management import data
from games.worker import lanes


class Command(BaseCommand):
    help = "Run the solver's jobs. `serve` starts this itself, unless given --no-worker."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--heartbeat", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, heartbeat: bool, **options: Any) -> None:
        # A job may be cut off at any point, so there is nothing to finish first.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if heartbeat:
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(5)  # Play comes first.
        try:
            with FileLock(settings.DATA_DIR / "work.lock", timeout=3):
                data.migrate()
                lanes.work(partial(os.write, 1, b".") if heartbeat else lambda: None)
        except Timeout:
            raise CommandError(f"Another worker is running on {settings.DATA_DIR}.") from None
        print("A job has hung, so the worker stops.", file=sys.stderr, flush=True)
        os._exit(1)  # A normal exit would wait for it.
