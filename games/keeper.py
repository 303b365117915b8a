"""The work that the clock brings: expiring attempts, starting races, and queueing jobs."""

import threading

from . import background
from .background import Priority
from .models import Challenge, Phase
from .operations import dailies, endings, pars, planning, purging, stock
from .races import course
from .repeating import repeat


def tick() -> None:
    """Do whatever is due. It keeps no schedule, so it catches up after any downtime."""
    endings.expire_overdue()
    course.advance_all()
    dailies.plan()
    pars.plan(Challenge.objects.of_the_site().not_final(), Priority.URGENT)
    stock.plan()
    planning.plan()
    background.tidy()


def sweep() -> None:
    """Do what can wait a minute."""
    dailies.follow_time_zone()
    pars.forget_glances()
    pars.plan(Challenge.objects.of_the_site().in_phase(Phase.FINAL), Priority.SPARE_TIME)


def start() -> None:
    """Every process of a site does all of this, since any of it is safe to do twice."""
    repeat(tick, 1)
    repeat(sweep, 60)
    repeat(purging.purge, 3600)


def run() -> None:
    """Start, and never return."""
    start()
    threading.Event().wait()
