"""A socket's queue of incoming events. It measures the backlog, and notes when each arrived."""

from asyncio import Queue
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone

MAX_FRAME_LENGTH = 4096
_RECEIVED_AT = "samedeal.received"
TOO_SOON = "samedeal.too_soon"
"""The key in an event for how many seconds too soon it came, by the rate limit."""

_MAX_BACKLOG_BYTES = 64 * 1024
_EVENT_OVERHEAD_BYTES = 256


class ReceiveQueue:
    """A wrapper for the queue through which daphne passes a socket's events to its consumer."""

    def __init__(self, queue: Queue[dict[str, Any]]) -> None:
        self._queue = queue
        self._backlog = 0

    @property
    def is_full(self) -> bool:
        """Whether about 200 moves' worth has arrived since the consumer last emptied the queue."""
        return self._backlog > _MAX_BACKLOG_BYTES and not self._queue.empty()

    def put_nowait(self, event: dict[str, Any]) -> None:
        if self._queue.empty():
            self._backlog = 0
        self._backlog += _EVENT_OVERHEAD_BYTES + len(event.get("text") or "")
        event[_RECEIVED_AT] = timezone.now()
        self._queue.put_nowait(event)


def received_at(event: Mapping[str, Any]) -> datetime:
    """When the event reached the server, which may be well before the consumer got to it."""
    return event.get(_RECEIVED_AT) or timezone.now()
