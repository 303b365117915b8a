"""daphne's end of an HTTP connection, with the bounds that it lacks."""

import json
from collections import Counter
from contextlib import suppress
from typing import Any

from daphne.http_protocol import WebRequest
from twisted.internet import tcp

from games.lib import limits
from games.lib.proxies import is_proxy

_TOO_LARGE = json.dumps(
    {"code": "too_large", "message": f"A request's body has at most {limits.BODY_BYTES} bytes."}
).encode()


class Request(WebRequest):  # type: ignore[misc]
    _body_bytes = 0

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)  # Django does that, on a thread.

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        """Twisted would put a body of any size on disk, and daphne then in memory."""
        self._body_bytes += len(data)
        if self._body_bytes <= limits.BODY_BYTES:
            super().handleContentChunk(data)
        elif self._body_bytes > 16 * limits.BODY_BYTES:
            self._refuse_body()  # Up to here it is read, so that the client gets to the answer.

    def process(self) -> Any:
        if self._body_bytes > limits.BODY_BYTES:
            return self._refuse_body()
        if self._body_bytes and (self.getHeader(b"Upgrade") or b"").lower() == b"websocket":
            return self.basic_error(400, b"Bad Request", "A handshake has no body.")
        if self.channel._waitingForTransport:  # It goes on asking, and reads no answer.
            return self.transport.abortConnection()
        # daphne would let any caller choose the start of every link, those in mail included.
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")
        return super().process()

    def _refuse_body(self) -> None:
        if not self.transport.disconnecting:
            limits.log_refusal("body_bytes", self.client.host)
            self.transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nContent-Type: application/json\r\n"
                b"Connection: close\r\nContent-Length: %d\r\n\r\n%b" % (len(_TOO_LARGE), _TOO_LARGE)
            )
            self.transport.unregisterProducer()
            self.transport.loseConnection()


class Transport(tcp.Server):
    """One TCP connection. An address may hold only so many, however idle or slow they are."""

    _held: Counter[str] = Counter()

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        host = self.getPeer().host
        self._address = None if is_proxy(host) else limits.subscriber(host)
        if self._address:
            self._held[self._address] += 1
            if limits.is_reached(self._held[self._address] - 1, limits.CONNECTIONS_AN_ADDRESS):
                limits.log_refusal("connections_an_address", self._address)
                self.abortConnection()

    def write_now(self, data: bytes) -> None:
        """`write` would first ask the event loop whether it may, which costs more than sending."""
        if self.connected and not (self.dataBuffer or self._tempDataLen):
            with suppress(OSError):  # It is full or broken, and the usual way deals with both.
                data = data[self.socket.send(data) :]
        if data:
            self.write(data)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        address, self._address = self._address, None
        if address:
            self._held[address] -= 1
            if not self._held[address]:
                del self._held[address]
        super().connectionLost(reason)
