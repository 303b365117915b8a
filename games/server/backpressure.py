"""Telling a consumer that its client reads too slowly. Stock daphne buffers without limit."""

import asyncio
from collections.abc import Mapping
from typing import Any

EXTENSION = "samedeal.backpressure"
"""The key of a socket's `Backpressure` in its ASGI scope's extensions."""


class Backpressure:
    """A Twisted push producer. The transport pauses it while its send buffer is full."""

    def __init__(self) -> None:
        self.paused = False
        self._resumed: asyncio.Event | None = None

    @classmethod
    def of(cls, scope: Mapping[str, Any]) -> "Backpressure":
        """The instance for this socket. Under another ASGI server it is one that never pauses."""
        found: Backpressure = (scope.get("extensions") or {}).get(EXTENSION) or cls()
        return found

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

    # Twisted calls this when the connection is gone, and nothing should then go on waiting.
    stopProducing = resumeProducing  # noqa: N815
