"""One Redis channel, on which every process of the site hears every other.

Redis stores nothing that matters, and nothing waits for it. News that cannot be delivered is
dropped. Parcels are numbered, so a listener knows when it has missed some and can look for itself.
"""

import atexit
import logging
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn

import msgspec
import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

PROCESS = secrets.token_hex(8)
"""This process's name among the others."""

CLIENT_OPTIONS: dict[str, Any] = {
    "socket_timeout": 1,
    "socket_connect_timeout": 1,
    # Once, and at once, which replaces a connection that a restart has closed.
    "retry": Retry(NoBackoff(), 1, (redis.ConnectionError,)),
}
_GATHER_SECONDS = 0.005
_BEAT_SECONDS = 1
_SILENCE_SECONDS = 5
_MOST_PEERS = 1000


class _Parcel(msgspec.Struct, array_like=True):
    sender: str
    number: int
    items: list[Any]


class Bus:
    def __init__(self, url: str) -> None:
        self.is_up = True
        self._client = redis.Redis.from_url(url, **CLIENT_OPTIONS)
        # Channels are common to all of a server's databases, and so to the sites that use them.
        self._channel = f"samedeal:{self._client.get_connection_kwargs().get('db', 0)}:news"
        self._outbox: deque[Any] = deque()
        self._has_mail = threading.Event()
        self._posting = threading.Lock()
        self._number = 0
        threading.Thread(target=self._post_for_ever, name="bus-out", daemon=True).start()
        atexit.register(self._flush)

    def send(self, item: Any) -> None:
        """Queue something that JSON can hold. This never blocks."""
        self._outbox.append(item)
        if not self._has_mail.is_set():
            self._has_mail.set()

    def listen(self, on_items: Callable[[list[Any]], None], on_gap: Callable[[], None]) -> None:
        """Call these, on a thread of the bus's, with what others send and when some was lost."""
        arguments = (on_items, on_gap)
        threading.Thread(target=self._listen, args=arguments, name="bus-in", daemon=True).start()

    def _flush(self) -> None:
        """A command may end before its news has gone."""
        if self._outbox:
            self._post()

    def _post_for_ever(self) -> NoReturn:
        while True:
            self._post()
            time.sleep(_GATHER_SECONDS if self.is_up else _BEAT_SECONDS / 2)
            self._has_mail.wait(_BEAT_SECONDS)
            self._has_mail.clear()

    def _post(self) -> None:
        with self._posting:
            items = [self._outbox.popleft() for _ in range(len(self._outbox))]
            self._number += 1
            parcel = msgspec.json.encode(_Parcel(PROCESS, self._number, items))
            try:
                self._client.publish(self._channel, parcel)
            except redis.RedisError as error:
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
                pass  # The sending thread reports it.
            except Exception:
                logger.exception("Could not read the news from Redis")
            time.sleep(_BEAT_SECONDS / 2)

    def _subscribe(self, on_items: Callable[[list[Any]], None], on_gap: Callable[[], None]) -> None:
        """Return when the line falls silent: even alone, a process hears its own beat."""
        numbers: dict[str, int] = {}
        with self._client.pubsub() as line:
            line.subscribe(self._channel)
            while message := line.get_message(timeout=_SILENCE_SECONDS):
                if message["type"] == "subscribe":
                    numbers.clear()
                    on_gap()
                    continue
                parcel = msgspec.json.decode(message["data"], type=_Parcel)
                if parcel.sender == PROCESS:
                    continue
                if parcel.number > numbers.pop(parcel.sender, 0) + 1:
                    on_gap()
                numbers[parcel.sender] = parcel.number
                if len(numbers) > _MOST_PEERS:  # Every command that was ever run is one.
                    del numbers[next(iter(numbers))]
                if parcel.items:
                    on_items(parcel.items)


_starting = threading.Lock()
_bus_at = cache(Bus)


def bus() -> Bus | None:
    """This process's bus, if the site has Redis."""
    if not settings.REDIS_URL:
        return None
    with _starting:
        return _bus_at(settings.REDIS_URL)
