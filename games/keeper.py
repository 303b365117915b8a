"""The work that the clock brings: expiring overdue attempts, and handing jobs to the worker."""

import logging
import time
from contextlib import suppress

from django.db import connection

from . import background
from .errors import RefusalError
from .models import Challenge, Phase
from .operations import dailies, endings, pars

logger = logging.getLogger(__name__)


def tick() -> None:
    """Do whatever is due. It keeps no schedule, so it catches up after any downtime."""
    endings.expire_overdue()
    # A job that the queue refuses is offered again at a later tick.
    with suppress(RefusalError):
        dailies.plan()
    with suppress(RefusalError):
        pars.plan(Challenge.objects.in_phase(Phase.UPCOMING, Phase.OPEN, Phase.CLOSED))
    background.tidy()


def sweep() -> None:
    """Do what can wait a minute."""
    dailies.follow_time_zone()
    pars.forget_glances()
    with suppress(RefusalError):
        pars.plan(Challenge.objects.in_phase(Phase.FINAL))


def run() -> None:
    """Tick on every whole second, and sweep about once a minute."""
    while True:
        time.sleep(1 - time.time() % 1)
        try:
            tick()
            if int(time.time()) % 60 == 0:
                sweep()
        except Exception:
            logger.exception("Scheduled work failed, and will be tried again")
            connection.close()
