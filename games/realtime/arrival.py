"""When a frame reached the server, which may be well before its turn comes."""

from asyncio import Queue
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.utils import timezone

_KEY = "samedeal.received"


class StampingQueue:
    """Stands between daphne and a socket's queue of events."""

    def __init__(self, queue: Queue[dict[str, Any]]) -> None:
        self._queue = queue

    def put_nowait(self, event: dict[str, Any]) -> None:
        event[_KEY] = timezone.now()
        self._queue.put_nowait(event)


def received_at(event: Mapping[str, Any]) -> datetime:
    return event.get(_KEY) or timezone.now()
