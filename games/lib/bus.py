"""The Redis pub/sub channels through which the site's processes send events to one another.

Each process listens on a channel that all of them share, and on one of its own.

Redis stores nothing that matters, and no request waits for it. A batch that cannot be published is
dropped. Each process numbers its batches on the shared channel, and skips a number when it drops
any batch. So a listener can tell that it may have missed some, and reload from the database.
"""

import atexit
import logging
import secrets
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn

import msgspec
import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

PROCESS_ID = secrets.token_hex(8)
"""Identifies this process among the site's processes."""
EVERYONE = "news"
"""The recipient that stands for every other process."""

CLIENT_OPTIONS: dict[str, Any] = {
    "socket_timeout": 1,
    "socket_connect_timeout": 1,
    # One immediate retry replaces a connection that a restart of Redis has closed.
    "retry": Retry(NoBackoff(), 1, (redis.ConnectionError,)),
}
_BATCH_SECONDS = 0.005
_HEARTBEAT_SECONDS = 1
_READ_TIMEOUT_SECONDS = 5
_MAX_PEERS = 1000


class _Batch(msgspec.Struct, array_like=True):
    sender: str
    number: int
    items: list[Any]


class Bus:
    def __init__(self, url: str) -> None:
        self.is_up = True
        self._client = redis.Redis.from_url(url, **CLIENT_OPTIONS)
        # Redis shares its channels among all its databases. The database number in the name keeps
        # apart the sites that share a server.
        self._prefix = f"samedeal:{self._client.get_connection_kwargs().get('db', 0)}:"
        self._outbox: deque[tuple[str, Any]] = deque()
        self._has_items = threading.Event()
        self._publish_lock = threading.Lock()
        self._number = 0
        self._heartbeat_due = 0.0
        threading.Thread(target=self._publish_forever, name="bus-out", daemon=True).start()
        atexit.register(self._flush)

    def send(self, item: Any, to: str) -> None:
        """Queue a JSON-serialisable item for one process, or for `EVERYONE`. This never blocks."""
        self._outbox.append((to, item))
        if not self._has_items.is_set():
            self._has_items.set()

    def listen(self, on_items: Callable[[list[Any]], None], on_gap: Callable[[], None]) -> None:
        """Start a thread that passes the other processes' items to `on_items`.

        It calls `on_gap` whenever some items may have been lost.
        """
        arguments = (on_items, on_gap)
        threading.Thread(target=self._listen, args=arguments, name="bus-in", daemon=True).start()

    def _flush(self) -> None:
        """Publish what is still queued at exit, since a command may end before the next batch."""
        if self._outbox:
            self._publish()

    def _publish_forever(self) -> NoReturn:
        """Publish queued items in batches, and a heartbeat if the shared channel is quiet."""
        while True:
            self._publish()
            time.sleep(_BATCH_SECONDS if self.is_up else _HEARTBEAT_SECONDS / 2)
            self._has_items.wait(_HEARTBEAT_SECONDS)
            self._has_items.clear()

    def _publish(self) -> None:
        with self._publish_lock:
            batches: dict[str, list[Any]] = defaultdict(list)
            for _ in range(len(self._outbox)):
                to, item = self._outbox.popleft()
                batches[to].append(item)
            if EVERYONE in batches or not batches or time.monotonic() > self._heartbeat_due:
                batches.setdefault(EVERYONE, [])
                self._number += 1
                self._heartbeat_due = time.monotonic() + _HEARTBEAT_SECONDS
            pipeline = self._client.pipeline(transaction=False)
            for to, items in batches.items():
                batch = _Batch(PROCESS_ID, self._number, items)
                pipeline.publish(self._prefix + to, msgspec.json.encode(batch))
            try:
                pipeline.execute()
            except redis.RedisError as error:
                self._number += 1
                if self.is_up:
                    logger.error("Cannot reach Redis at REDIS_URL, and play goes on: %s", error)
                self.is_up = False
            else:
                if not self.is_up:
                    logger.info("Redis is back.")
                self.is_up = True

    def _listen(self, on_items: Callable[[list[Any]], None], on_gap: Callable[[], None]) -> None:
        while True:
            try:
                self._subscribe(on_items, on_gap)
            except redis.RedisError:
                pass  # The publishing thread logs the outage.
            except Exception:
                logger.exception("Could not read the news from Redis")
            time.sleep(_HEARTBEAT_SECONDS / 2)

    def _subscribe(self, on_items: Callable[[list[Any]], None], on_gap: Callable[[], None]) -> None:
        """Read batches until none arrives in time, which means that the connection is dead.

        A working connection is never silent, because a process receives its own heartbeat.
        """
        last_numbers: dict[str, int] = {}
        shared = (self._prefix + EVERYONE).encode()
        with self._client.pubsub() as subscription:
            subscription.subscribe(shared, self._prefix + PROCESS_ID)
            while message := subscription.get_message(timeout=_READ_TIMEOUT_SECONDS):
                if message["type"] == "subscribe":
                    last_numbers.clear()
                    on_gap()
                    continue
                batch = msgspec.json.decode(message["data"], type=_Batch)
                if batch.sender == PROCESS_ID:
                    continue
                if message["channel"] == shared:
                    if batch.number > last_numbers.pop(batch.sender, 0) + 1:
                        on_gap()
                    last_numbers[batch.sender] = batch.number
                # Each run of a management command is a new peer.
                if len(last_numbers) > _MAX_PEERS:
                    del last_numbers[next(iter(last_numbers))]
                if batch.items:
                    on_items(batch.items)


_start_lock = threading.Lock()
_bus_for_url = cache(Bus)


def bus() -> Bus | None:
    """Return this process's bus, or None if the site has no Redis."""
    if not settings.REDIS_URL:
        return None
    with _start_lock:
        return _bus_for_url(settings.REDIS_URL)
