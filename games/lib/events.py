"""Events that tell the websockets of every process that something has changed.

Most events only identify what changed. Their listeners load the new data from the database.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from django.db import connection, transaction

from .bus import EVERYONE, bus

_EVENT_CLASSES: dict[str, Callable[..., "Event"]] = {}


@dataclass(frozen=True)
class Event:
    """The base class of events.

    An event travels between processes as its class name and its field values in order, and the
    processes may run different releases. So add new classes, but never rename one or change its
    fields.
    """

    delay: ClassVar[float] = 0
    """Seconds to wait before delivery, so that a burst of equal events is delivered once."""
    spacing: ClassVar[float] = 0
    """Seconds between one listener and the next, so that they do not all react at once."""

    def __init_subclass__(cls) -> None:
        _EVENT_CLASSES[cls.__name__] = cls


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
    """This player may now be allowed to see more of other players' games."""

    player_id: int


@dataclass(frozen=True)
class ResultsChanged(Event):
    """A challenge's leaderboards have changed."""

    delay = 1
    spacing = 0.05  # Each listener's client fetches a page of the leaderboard.
    challenge_id: int


@dataclass(frozen=True)
class RaceChanged(Event):
    """A race's lobby has changed, or the race has started, ended or been given a rematch."""

    delay = 0.05
    race_id: str


@dataclass(frozen=True)
class RaceDealt(Event):
    """A race has started. It carries the attempts, so that no racer's cards wait for a query."""

    race_id: str
    shared: dict[str, Any]
    """The fields that all the racers' attempts have in common."""
    own: list[dict[str, Any]]
    """Each attempt's `id` and `player`."""


@dataclass(frozen=True)
class WatchersChanged(Event):
    """The number of people who are watching an attempt has changed."""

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
    """Another process's socket counts: all of them if `is_complete`, else those that changed."""

    process: str
    counts: dict[str, int]
    is_complete: bool


@dataclass(frozen=True)
class CountsWanted(Event):
    """Another process may have missed some socket counts, and asks for all of them."""


@dataclass(frozen=True)
class NewsLost(Event):
    """Events from other processes may have been lost, so every listener must reload."""

    delay = 1


_listeners: list[Callable[[Event], None]] = []


def subscribe(listener: Callable[[Event], None]) -> None:
    """Call `listener` for every event in this process, on the thread that publishes it."""
    _listeners.append(listener)


def publish(event: Event) -> None:
    """Send an event to every process, after the current transaction commits if there is one."""
    if connection.in_atomic_block:
        transaction.on_commit(partial(_publish_now, event))
    else:
        # `on_commit` would open a database connection, which the event loop must not do.
        _publish_now(event)


def send_to_peers(event: Event, to: str = EVERYONE) -> None:
    """Send an event to every other process, or only to the one with this id."""
    if redis_bus := bus():
        redis_bus.send([type(event).__name__, *vars(event).values()], to)


def subscribe_to_peers(listener: Callable[[list[Event]], None]) -> None:
    """Call `listener`, on another thread, with the events of the other processes."""

    def decode(items: list[Any]) -> None:
        listener(
            [_EVENT_CLASSES[kind](*values) for kind, *values in items if kind in _EVENT_CLASSES]
        )

    if redis_bus := bus():
        redis_bus.listen(decode, lambda: listener([NewsLost()]))


def _publish_now(event: Event) -> None:
    for listener in _listeners:
        listener(event)
    send_to_peers(event)
