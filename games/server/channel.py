"""Twisted's HTTP connection, which lets moves go first and has a short cut for static files."""

import logging
from typing import Any

from twisted.web.http import HTTPChannel

from games.lib.priority import priority

from . import http, static_files

logger = logging.getLogger(__name__)


class Channel(HTTPChannel):
    requestFactory: Any = http.Request  # noqa: N815
    transport: Any
    _unread = b""

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """Leave the data until its turn. At most one read waits, so a flood cannot fill memory."""
        is_waiting, self._unread = bool(self._unread), self._unread + data
        if is_waiting:
            self.read_now()
        else:
            priority().call_between_moves(self.read_now)

    def read_now(self) -> None:
        data, self._unread = self._unread, b""
        if not data or self.transport.disconnecting or not self.transport.connected:
            return
        try:
            peer = self.transport.client[0]
            if self._is_idle() and (answer := static_files.answer_to(data, peer)):
                self.resetTimeout()
                self.transport.write_now(answer)
            else:
                super().dataReceived(data)  # type: ignore[no-untyped-call]
        except Exception:  # Twisted would do the same, if it had made this call.
            logger.exception("A request could not be read")
            self.transport.abortConnection()

    def _is_idle(self) -> bool:
        """Whether the next bytes begin a request, and the client has read the earlier answers."""
        is_busy = self.requests or self._buffer or self._waitingForTransport
        return bool(self.persistent and not is_busy)
