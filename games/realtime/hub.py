"""The hub, which holds this process's rooms and socket counts and routes events to them."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Protocol
from weakref import WeakValueDictionary

from games.lib import events, metrics

from . import reconcile
from .dispatch import Dispatcher, run_logging_errors
from .room import Room
from .socket_counts import SocketCounts
from .writer import Writer

_WATCHERS_PREFIX = "watchers of "
_FOLLOWERS_PREFIX = "room of "
_HEARTBEAT_SECONDS = 2
_LAG_SAMPLE_SECONDS = 0.25


class RaceFeed(Protocol):
    async def deal(self, event: events.RaceDealt) -> None: ...


class Hub(Dispatcher):
    """Use it only on the event loop. Only `watcher_count` may be called from another thread."""

    def __init__(self) -> None:
        super().__init__()
        self.socket_counts = SocketCounts()
        self.signed_in: set[reconcile.SignedInSocket] = set()
        self.watchers: set[reconcile.Watcher] = set()
        self.race_feeds: WeakValueDictionary[str, RaceFeed] = WeakValueDictionary()
        self._writer = Writer()
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._loop: asyncio.AbstractEventLoop | None = None

    def start(self) -> None:
        """Subscribe to events and start the background tasks. Calling it again is harmless."""
        loop = asyncio.get_running_loop()
        if self._loop is loop:
            return
        if self._loop is None:
            events.subscribe(lambda event: self._forward_to_loop([event]))
            events.subscribe_to_peers(self._forward_to_loop)
        self._loop = loop
        for job in (self._send_heartbeats, self._reconcile_forever, _measure_lag):
            self.spawn(job)

    @contextmanager
    def following(self, attempt_id: str) -> Iterator[Room]:
        """Give the attempt's room, and have the other processes send it their moves meanwhile.

        A room is discarded once nothing refers to it.
        """
        room = self._rooms.get(attempt_id)
        if room is None:
            room = self._rooms[attempt_id] = Room(attempt_id, self._writer, self._send_to_followers)
        key = _FOLLOWERS_PREFIX + attempt_id
        self.socket_counts.change(key, +1)
        try:
            yield room
        finally:
            self.socket_counts.change(key, -1)

    def watcher_count(self, attempt_id: str) -> int:
        return self.socket_counts.count(_WATCHERS_PREFIX + attempt_id)

    def watching(self, attempt_id: str) -> AbstractContextManager[None]:
        return self.counting(_WATCHERS_PREFIX + attempt_id)

    @contextmanager
    def counting(self, key: str) -> Iterator[None]:
        """Count one socket under this key for as long as the block runs."""
        self.socket_counts.change(key, +1)
        self._on_counts_changed([key])
        try:
            yield
        finally:
            self.socket_counts.change(key, -1)
            self._on_counts_changed([key])

    def _send_to_followers(self, move: events.Moved) -> None:
        for process in self.socket_counts.peers_with(_FOLLOWERS_PREFIX + move.attempt_id):
            events.send_to_peers(move, process)

    def _on_counts_changed(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key.startswith(_WATCHERS_PREFIX):
                self.schedule(events.WatchersChanged(key.removeprefix(_WATCHERS_PREFIX)))
            elif key.startswith(_FOLLOWERS_PREFIX):
                # A new follower may have read the attempt just before its latest move was stored.
                room = self._rooms.get(key.removeprefix(_FOLLOWERS_PREFIX))
                if room and room.last_stored:
                    self._send_to_followers(room.last_stored)

    def _forward_to_loop(self, batch: list[events.Event]) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._handle_events, batch)

    def _handle_events(self, batch: list[events.Event]) -> None:
        for event in batch:
            if isinstance(event, events.Moved):
                if room := self._rooms.get(event.attempt_id):
                    self.spawn(partial(room.apply_remote_action, event))
            elif isinstance(event, events.RaceDealt):
                if feed := self.race_feeds.get(event.race_id):
                    self.spawn(partial(feed.deal, event))
            elif isinstance(event, events.Counted):
                self._on_counts_changed(self.socket_counts.receive(event))
            elif isinstance(event, events.CountsWanted):
                self.socket_counts.send_all()
            else:
                if isinstance(event, events.NewsLost):
                    events.send_to_peers(events.CountsWanted())
                    self.socket_counts.send_all()
                if isinstance(event, events.AttemptChanged) and (
                    room := self._rooms.get(event.attempt_id)
                ):
                    self.spawn(room.refresh)
                self.schedule(event)

    async def _send_heartbeats(self) -> None:
        while True:
            self._on_counts_changed(self.socket_counts.heartbeat())
            await asyncio.sleep(_HEARTBEAT_SECONDS)

    async def _reconcile_forever(self) -> None:
        while True:
            await asyncio.sleep(1)
            await run_logging_errors(lambda: reconcile.check_rooms(self._rooms.values()))
            await run_logging_errors(lambda: reconcile.check_sign_ins(self.signed_in))
            await run_logging_errors(lambda: reconcile.check_phases(self.watchers))


async def _measure_lag() -> None:
    while True:
        due = time.monotonic() + _LAG_SAMPLE_SECONDS
        await asyncio.sleep(_LAG_SAMPLE_SECONDS)
        metrics.LOOP_LAG.observe(max(0, time.monotonic() - due))


hub = Hub()
