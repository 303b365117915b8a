"""Whether a client is keeping up. daphne never says so by itself: it buffers without limit."""

import asyncio
from collections.abc import Mapping
from typing import Any

EXTENSION = "samedeal.flow"


class Backpressure:
    """A Twisted push producer. The transport pauses it while its send buffer is full."""

    def __init__(self) -> None:
        self.paused = False
        self._resumed: asyncio.Event | None = None

    @classmethod
    def of(cls, scope: Mapping[str, Any]) -> "Backpressure":
        """A socket's flow. Under a server that provides none, it is never paused."""
        flow: Backpressure = (scope.get("extensions") or {}).get(EXTENSION) or cls()
        return flow

    async def resumed(self) -> None:
        while self.paused:
            self._resumed = self._resumed or asyncio.Event()
            await self._resumed.wait()

    def pauseProducing(self) -> None:  # noqa: N802
        self.paused = True

    def resumeProducing(self) -> None:  # noqa: N802
        self.paused = False
        if self._resumed:
            self._resumed.set()
            self._resumed = None

    stopProducing = resumeProducing  # noqa: N815 - the connection is gone: release any waiters
