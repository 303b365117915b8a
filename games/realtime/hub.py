"""This process's rooms and sockets, and what it hears from the others."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from weakref import WeakValueDictionary

from games.lib import events, metrics

from . import reconcile
from .dispatch import Dispatcher, logged
from .room import Room
from .socket_counts import SocketCounts
from .writer import Writer

_WATCHERS = "watchers of "
_BEAT_SECONDS = 2
_LAG_SECONDS = 0.25


class Hub(Dispatcher):
    """Lives on the event loop. Only `watcher_count` may be called from another thread."""

    def __init__(self) -> None:
        super().__init__()
        self.socket_counts = SocketCounts()
        self.signed_in: set[reconcile.SignedIn] = set()
        self._writer = Writer()
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._loop: asyncio.AbstractEventLoop | None = None

    def start(self) -> None:
        """Begin to listen. Call it on the event loop, as often as you like."""
        loop = asyncio.get_running_loop()
        if self._loop is loop:
            return
        if self._loop is None:
            events.subscribe(lambda event: self._pass_on([event]))
            events.hear_peers(self._pass_on)
        self._loop = loop
        for job in (self._beat, self._audit, _measure_lag):
            self.spawn(job)

    def room(self, attempt_id: str) -> Room:
        """The attempt's one room, which lasts as long as something holds it."""
        room = self._rooms.get(attempt_id)
        if room is None:
            room = self._rooms[attempt_id] = Room(attempt_id, self._writer)
        return room

    def watcher_count(self, attempt_id: str) -> int:
        return self.socket_counts.count(_WATCHERS + attempt_id)

    def watching(self, attempt_id: str) -> AbstractContextManager[None]:
        return self.counting(_WATCHERS + attempt_id)

    @contextmanager
    def counting(self, key: str) -> Iterator[None]:
        self.socket_counts.change(key, +1)
        self._recounted([key])
        try:
            yield
        finally:
            self.socket_counts.change(key, -1)
            self._recounted([key])

    def _recounted(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key.startswith(_WATCHERS):
                self.schedule(events.WatchersChanged(key.removeprefix(_WATCHERS)))

    def _pass_on(self, news: list[events.Event]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._hear, news)

    def _hear(self, news: list[events.Event]) -> None:
        for event in news:
            if isinstance(event, events.Moved):
                if room := self._rooms.get(event.attempt_id):
                    self.spawn(partial(room.follow, event))
            elif isinstance(event, events.Counted):
                self._recounted(self.socket_counts.hear(event))
            else:
                if isinstance(event, events.AttemptChanged) and (
                    room := self._rooms.get(event.attempt_id)
                ):
                    self.spawn(room.refresh)
                self.schedule(event)

    async def _beat(self) -> None:
        while True:
            self._recounted(self.socket_counts.beat())
            await asyncio.sleep(_BEAT_SECONDS)

    async def _audit(self) -> None:
        while True:
            await asyncio.sleep(1)
            await logged(lambda: reconcile.check_rooms(self._rooms.values()))
            await logged(lambda: reconcile.check_sign_ins(self.signed_in))


async def _measure_lag() -> None:
    while True:
        due = time.monotonic() + _LAG_SECONDS
        await asyncio.sleep(_LAG_SECONDS)
        metrics.LOOP_LAG.observe(max(0, time.monotonic() - due))


hub = Hub()
