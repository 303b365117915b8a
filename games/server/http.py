"""daphne's HTTP request and Twisted's TCP transport, with the limits that they lack."""

import json
import resource
from collections import Counter
from contextlib import suppress
from typing import Any

from daphne.http_protocol import WebRequest
from django.http import HttpResponse
from twisted.internet import tcp

from games.lib import limits
from games.lib.proxies import is_proxy

_TOO_LARGE = json.dumps(
    {"code": "too_large", "message": f"A request's body has at most {limits.BODY_BYTES} bytes."}
).encode()


class Request(WebRequest):  # type: ignore[misc]
    _body_bytes = 0

    def __init__(self, *args: Any) -> None:
        # Django parses forms on a thread, so Twisted need not parse them on the event loop.
        super().__init__(*args, parsePOSTFormSubmission=False)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        """Discard a body past the limit. Twisted would store any size, and daphne would load it."""
        self._body_bytes += len(data)
        if self._body_bytes <= limits.BODY_BYTES:
            super().handleContentChunk(data)
        elif self._body_bytes > 16 * limits.BODY_BYTES:
            # A smaller body is read to its end first, since many clients read no answer until then.
            self._refuse_body()

    def process(self) -> Any:
        if self._body_bytes > limits.BODY_BYTES:
            return self._refuse_body()
        if self._body_bytes and (self.getHeader(b"Upgrade") or b"").lower() == b"websocket":
            return self.basic_error(400, b"Bad Request", "A handshake has no body.")
        if self.channel._waitingForTransport:  # The client sends requests but reads no answers.
            return self.transport.abortConnection()
        # With this header, any client could choose the prefix of every link, even links in mail.
        self.requestHeaders.removeHeader(b"Daphne-Root-Path")
        return super().process()

    def send_whole(self, response: HttpResponse) -> None:
        """Answer with one write. ASGI's messages and Twisted's headers would cost more."""
        if self.finished or self.is_gone:
            return
        has_body = response.status_code not in (204, 304)
        if has_body:
            response["Content-Length"] = len(response.content)
        if not self.channel.persistent:
            response["Connection"] = "close"
        lines = [
            f"HTTP/1.1 {response.status_code} {response.reason_phrase}",
            *map(": ".join, response.items()),
            *(f"Set-Cookie: {each.OutputString()}" for each in response.cookies.values()),
        ]
        body = response.content if has_body and self.method != b"HEAD" else b""
        self.transport.write_now("\r\n".join([*lines, "\r\n"]).encode("latin-1") + body)
        self.startedWriting = 1
        self.finish()

    @property
    def is_gone(self) -> bool:
        return self.channel is None

    def abort(self) -> None:
        if not self.is_gone:
            self.transport.abortConnection()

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
    """One TCP connection. It counts towards its address's limit even while it is idle."""

    _open_by_address: Counter[str] = Counter()

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        host = self.getPeer().host
        self._address = None if is_proxy(host) else limits.address_key(host)
        if self._address:
            self._open_by_address[self._address] += 1
            others = self._open_by_address[self._address] - 1
            if limits.is_reached(others, _max_connections(self._address)):
                limits.log_refusal("connections_an_address", self._address)
                self.abortConnection()

    def write_now(self, data: bytes) -> None:
        """Send now if nothing is queued. `write` would wait for the event loop, at more cost."""
        if self.connected and not (self.dataBuffer or self._tempDataLen):
            with suppress(OSError):  # The socket is full or broken, and `write` handles both.
                data = data[self.socket.send(data) :]
        if data:
            self.write(data)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        if read_now := getattr(getattr(self, "protocol", None), "read_now", None):
            read_now()  # A client may send its request and leave, before the request's turn.
        address, self._address = self._address, None
        if address:
            self._open_by_address[address] -= 1
            if not self._open_by_address[address]:
                del self._open_by_address[address]
        super().connectionLost(reason)


def _max_connections(address: limits.Address) -> int:
    """Unless the owner has raised its limits, an address gets at most half the process's files."""
    usual, factor = limits.CONNECTIONS_AN_ADDRESS, limits.factor_for(address)
    max_files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return factor * usual if factor > 1 else min(usual, max_files // 2)
