"""Running a function at a fixed interval on a background thread."""

import logging
import threading
import time
from collections.abc import Callable, Iterable

from django.db import connection

from . import database

logger = logging.getLogger(__name__)


def run_each(steps: Iterable[Callable[[], object]]) -> None:
    """Run every step even if some fail, and raise their errors afterwards. An outage stops all."""
    errors = []
    for step in steps:
        try:
            step()
        except database.OUTAGES:
            raise
        except Exception as error:
            errors.append(error)
    if errors:
        raise ExceptionGroup("Some steps failed", errors)


def repeat(job: Callable[[], object], seconds: float) -> None:
    """Run a job on its own thread, whenever the clock reaches a multiple of `seconds`."""

    def run() -> None:
        has_failed = False
        while True:
            time.sleep(seconds - time.time() % seconds)
            try:
                job()
                if has_failed:
                    has_failed = False
                    database.log_recovery()
            except database.OUTAGES as error:
                has_failed = True
                database.log_outage(error)
                connection.close()
            except Exception:
                logger.exception("Scheduled work failed, and will be tried again")
                connection.close()
            if seconds > 10:
                # An infrequent job should not keep one of PostgreSQL's limited connections.
                connection.close()

    threading.Thread(target=run, name="repeating", daemon=True).start()
