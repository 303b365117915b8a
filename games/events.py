"""News of changes, for the sockets that are showing them.

An event names what changed and carries no data: its listeners look for themselves.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from django.db import connection, transaction


@dataclass(frozen=True)
class Event:
    delay: ClassVar[float] = 0
    """Seconds that delivery waits, so that a burst of the same event is delivered once."""


@dataclass(frozen=True)
class AttemptChanged(Event):
    """An attempt was changed by something other than an action on its socket."""

    attempt_id: str


@dataclass(frozen=True)
class AccessChanged(Event):
    """What this player may do or see may be different now."""

    player_id: int


@dataclass(frozen=True)
class ResultsChanged(Event):
    delay = 1
    challenge_id: int


@dataclass(frozen=True)
class WatchersChanged(Event):
    delay = 0.5
    attempt_id: str


_listeners: list[Callable[[Event], None]] = []


def subscribe(listener: Callable[[Event], None]) -> None:
    """Call `listener` for every event in this process, on the thread that publishes it."""
    _listeners.append(listener)


def publish(event: Event) -> None:
    """Announce an event, once the current transaction has committed if there is one."""
    for listener in _listeners:
        if connection.in_atomic_block:
            transaction.on_commit(partial(listener, event))
        else:
            listener(event)  # on_commit would open a connection, which the event loop must not.
