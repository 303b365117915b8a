"""The work that the clock brings: each day's dailies, and the expiry of overdue attempts."""

import logging
import time

from django.db import connection

from .operations import dailies, endings

logger = logging.getLogger(__name__)


def tick() -> None:
    """Do whatever is due. It keeps no schedule, so it catches up after any downtime."""
    dailies.ensure_dailies()
    endings.expire_overdue()


def run() -> None:
    """Tick on every whole second, and so on the stroke of midnight."""
    while True:
        time.sleep(1 - time.time() % 1)
        try:
            tick()
        except Exception:
            logger.exception("Scheduled work failed, and will be tried again")
            connection.close()
