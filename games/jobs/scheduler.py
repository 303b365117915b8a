"""The work that the clock brings: expiring attempts, starting races, and queueing jobs."""

import threading

from games.accounts import purging
from games.analysis import pars
from games.challenges import dailies, planning, stock
from games.lib.periodic import repeat
from games.models import Challenge, Phase
from games.play import endings
from games.races import lifecycle

from . import queue
from .queue import Priority


def tick() -> None:
    """Do whatever is due. It keeps no schedule, so it catches up after any downtime."""
    endings.expire_overdue()
    lifecycle.advance_all()
    dailies.plan()
    pars.plan(Challenge.objects.of_the_site().not_final(), Priority.URGENT)
    stock.plan()
    planning.plan()
    queue.tidy()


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
