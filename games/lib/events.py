"""News of changes, for the sockets that are showing them, in this process and in the others.

Most events name what changed and carry no data: their listeners look for themselves.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from django.db import connection, transaction

from .bus import bus

_KINDS: dict[str, Callable[..., "Event"]] = {}


@dataclass(frozen=True)
class Event:
    """Processes of two releases may hear each other, so add kinds, and never change one."""

    delay: ClassVar[float] = 0
    """Seconds that delivery waits, so that a burst of the same event is delivered once."""
    spacing: ClassVar[float] = 0
    """Seconds between one listener and the next, so that a crowd does not react at once."""

    def __init_subclass__(cls) -> None:
        _KINDS[cls.__name__] = cls


@dataclass(frozen=True)
class AttemptChanged(Event):
    """An attempt was changed by something other than an action on its socket."""

    attempt_id: str


@dataclass(frozen=True)
class AccessChanged(Event):
    """What this player may do or see may be different now."""

    player_id: int


@dataclass(frozen=True)
class SightChanged(Event):
    """This player may see more of other people's games now."""

    player_id: int


@dataclass(frozen=True)
class ResultsChanged(Event):
    delay = 1
    spacing = 0.05  # Each listener fetches a page.
    challenge_id: int


@dataclass(frozen=True)
class RaceChanged(Event):
    """Its lobby has changed, or it has started, ended or been given a rematch."""

    delay = 0.05
    race_id: str


@dataclass(frozen=True)
class WatchersChanged(Event):
    delay = 0.5
    spacing = 0.002
    attempt_id: str


@dataclass(frozen=True)
class Moved(Event):
    """Another process has stored an action."""

    attempt_id: str
    seq: int
    action: str
    time_ms: int


@dataclass(frozen=True)
class Counted(Event):
    """How many sockets another process holds: all of its counts, or those that have changed."""

    process: str
    counts: dict[str, int]
    is_whole: bool


@dataclass(frozen=True)
class NewsLost(Event):
    """Any event may have happened unheard."""

    delay = 1


_listeners: list[Callable[[Event], None]] = []


def subscribe(listener: Callable[[Event], None]) -> None:
    """Call `listener` for every event in this process, on the thread that publishes it."""
    _listeners.append(listener)


def publish(event: Event) -> None:
    """Announce an event, once the current transaction has committed if there is one."""
    if connection.in_atomic_block:
        transaction.on_commit(partial(_announce, event))
    else:
        _announce(event)  # on_commit would open a connection, which the event loop must not.


def tell_peers(event: Event) -> None:
    """Announce an event to the other processes only."""
    if line := bus():
        line.send([type(event).__name__, *vars(event).values()])


def hear_peers(listener: Callable[[list[Event]], None]) -> None:
    """Call `listener`, on another thread, with the events of the other processes."""

    def decode(items: list[Any]) -> None:
        listener([_KINDS[kind](*values) for kind, *values in items if kind in _KINDS])

    if line := bus():
        line.listen(decode, lambda: listener([NewsLost()]))


def _announce(event: Event) -> None:
    for listener in _listeners:
        listener(event)
    tell_peers(event)
