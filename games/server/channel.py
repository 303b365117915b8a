"""Twisted's HTTP connection, with a short cut for static files."""

from typing import Any

from twisted.web.http import HTTPChannel

from . import http, static_files


class Channel(HTTPChannel):
    requestFactory: Any = http.Request  # noqa: N815
    transport: Any

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if self._is_idle() and (answer := static_files.answer_to(data, self.transport.client[0])):
            self.resetTimeout()
            self.transport.write_now(answer)
        else:
            super().dataReceived(data)

    def _is_idle(self) -> bool:
        """Whether the next bytes begin a request, and the client has read the earlier answers."""
        is_busy = self.requests or self._buffer or self._waitingForTransport
        return bool(self.persistent and not is_busy)
