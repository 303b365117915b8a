"""The work that the clock brings: expiring overdue attempts, and handing jobs to the worker."""

import logging
import time

from django.db import connection

from . import background
from .background import Priority
from .models import Challenge, Phase
from .operations import dailies, endings, pars

logger = logging.getLogger(__name__)


def tick() -> None:
    """Do whatever is due. It keeps no schedule, so it catches up after any downtime."""
    endings.expire_overdue()
    dailies.plan()
    pars.plan(Challenge.objects.not_final(), Priority.URGENT)
    background.tidy()


def sweep() -> None:
    """Do what can wait a minute."""
    dailies.follow_time_zone()
    pars.forget_glances()
    pars.plan(Challenge.objects.in_phase(Phase.FINAL), Priority.SPARE_TIME)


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
