"""How a frame reached the server, which may be well before its turn comes."""

from asyncio import Queue
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone

MAX_FRAME_LENGTH = 4096
_KEY = "samedeal.received"
TOO_SOON = "samedeal.too_soon"
"""An event's key for the seconds by which it came ahead of its rate limit."""

_BACKLOG_BYTES = 64 * 1024
_EVENT_BYTES = 256


class ReceiveQueue:
    """Stands between daphne and a socket's queue of events."""

    def __init__(self, queue: Queue[dict[str, Any]]) -> None:
        self._queue = queue
        self._backlog = 0

    @property
    def is_full(self) -> bool:
        """Whether much has come since the socket last caught up: about 200 moves."""
        return self._backlog > _BACKLOG_BYTES and not self._queue.empty()

    def put_nowait(self, event: dict[str, Any]) -> None:
        if self._queue.empty():
            self._backlog = 0
        self._backlog += _EVENT_BYTES + len(event.get("text") or "")
        event[_KEY] = timezone.now()
        self._queue.put_nowait(event)


def received_at(event: Mapping[str, Any]) -> datetime:
    return event.get(_KEY) or timezone.now()
