import logging
import threading
import time
from collections.abc import Callable

from django.db import connection

from . import database

logger = logging.getLogger(__name__)


def repeat(job: Callable[[], object], seconds: float) -> None:
    """Run a job on a thread of its own, on every whole multiple of `seconds`."""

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
                connection.close()  # PostgreSQL has only so many.

    threading.Thread(target=run, name="repeating", daemon=True).start()
