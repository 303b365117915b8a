"""This process's rooms and sockets, and the delivery of events to them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from games import events

from .room import Room
from .writer import Writer

logger = logging.getLogger(__name__)

Handler: TypeAlias = Callable[[], Coroutine[Any, Any, None]]


class Hub:
    """Lives on the event loop. Only `watcher_count` may be called from another thread."""

    def __init__(self) -> None:
        self._writer = Writer()
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._watchers: dict[str, int] = {}
        self._handlers: dict[Hashable, set[Handler]] = {}
        self._due: set[Hashable] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        events.subscribe(self._hear)

    def room(self, attempt_id: str) -> Room:
        """The attempt's one room, which lasts as long as something holds it."""
        room = self._rooms.get(attempt_id)
        if room is None:
            room = self._rooms[attempt_id] = Room(attempt_id, self._writer)
        return room

    def watcher_count(self, attempt_id: str) -> int:
        return self._watchers.get(attempt_id, 0)

    @contextmanager
    def watching(self, attempt_id: str) -> Iterator[None]:
        self._count_watchers(attempt_id, +1)
        try:
            yield
        finally:
            self._count_watchers(attempt_id, -1)

    @contextmanager
    def listening(self, event: Hashable, handler: Handler) -> Iterator[None]:
        """Call `handler` whenever this event happens, for as long as the block runs."""
        self._loop = asyncio.get_running_loop()
        self._handlers.setdefault(event, set()).add(handler)
        try:
            yield
        finally:
            self._handlers[event].discard(handler)
            if not self._handlers[event]:
                del self._handlers[event]

    def spawn(self, handler: Handler) -> None:
        task = asyncio.create_task(_logged(handler))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _count_watchers(self, attempt_id: str, change: int) -> None:
        self._watchers[attempt_id] = self.watcher_count(attempt_id) + change
        if not self._watchers[attempt_id]:
            del self._watchers[attempt_id]
        self._schedule(events.WatchersChanged(attempt_id))

    def _hear(self, event: events.Event) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._schedule, event)

    def _schedule(self, event: events.Event) -> None:
        if event not in self._due:
            self._due.add(event)
            asyncio.get_running_loop().call_later(event.delay, self._deliver, event)

    def _deliver(self, event: events.Event) -> None:
        self._due.discard(event)
        if isinstance(event, events.AttemptChanged) and (room := self._rooms.get(event.attempt_id)):
            self.spawn(room.refresh)
        for handler in self._handlers.get(event, ()):
            self.spawn(handler)


async def _logged(handler: Handler) -> None:
    try:
        await handler()
    except Exception:
        logger.exception("Could not deliver an event")


hub = Hub()
