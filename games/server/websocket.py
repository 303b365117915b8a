"""daphne's end of a websocket, with a bound on everything that a client can make it hold or do.

Left alone it reads whatever comes and queues it all. Here a client that is ahead of the server,
over its rate, or not reading is simply not read for a while, and TCP makes it wait.
"""

import asyncio
import socket
import struct
import time
from typing import Any

from autobahn.websocket.types import ConnectionDeny
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from . import receive_queue
from .backpressure import Backpressure
from .message_rate import MessageRate
from .receive_queue import MAX_FRAME_LENGTH

RESTARTING = 1012
"""The close code that tells a client to connect again."""
_KEPT_BYTES = 4 * MAX_FRAME_LENGTH
"""No message is longer, so the rest of a longer one is not kept."""
_READ_BYTES = 2048  # All that is read at once is parsed at once, which holds up everyone else.
_SEND_BUFFER = 64 * 1024  # Left alone, the kernel hides megabytes of lag.
_LONGEST_POLL_SECONDS = 0.5
_WHOLE_TEXT, _WHOLE_CLOSE = 0x81, 0x88  # A frame's first byte.
_MASKED = 0x80  # In its second.


class WebSocket(WebSocketProtocol):  # type: ignore[misc]
    application_queue: receive_queue.ReceiveQueue
    message_data: Any
    state: int
    _pace: MessageRate | None = None
    _wait = 0.0
    _is_held = False

    def attach(self, address: str) -> Backpressure:
        transport = self.transport
        transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        transport.setTcpNoDelay(True)
        transport.bufferSize = _READ_BYTES  # Also how much may wait unsent before a pause.
        transport.unregisterProducer()  # The HTTP channel, which has done its part.
        self._flow = Backpressure()
        transport.registerProducer(self._flow, True)
        if settings.RATE_LIMITS:
            self._pace = MessageRate(address)
        return self._flow

    def say_goodbye(self) -> None:
        """At once, since the event loop is stopping. autobahn would refuse the standard code."""
        if self.state == self.STATE_OPEN:
            self.state = self.STATE_CLOSING
            self.transport.write_now(struct.pack("!BBH", _WHOLE_CLOSE, 2, RESTARTING))

    def onConnect(self, request: Any) -> Any:  # noqa: N802
        if not request.headers.get("sec-websocket-protocol", "").isascii():
            raise ConnectionDeny(400, "Bad subprotocol")
        return super().onConnect(request)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if self.state == self.STATE_CONNECTING and hasattr(self, "application_queue"):
            self.dropConnection(abort=True)  # A client must wait for the handshake's answer.
            return
        if not self._take_usual_frame(data):
            self._dataReceived(data)
        if self.state == self.STATE_OPEN and not self._is_held and self._must_wait():
            self._is_held = True
            self.transport.pauseProducing()
            self._read_on(0.005)

    def onFrameBegin(self) -> None:  # noqa: N802
        """Every frame counts: pings, fragments, and a long one as several."""
        self._charge(1 + min(self.current_frame.length, 1 << 20) // MAX_FRAME_LENGTH)
        super().onFrameBegin()

    def onMessageFrameData(self, payload: bytes) -> None:  # noqa: N802
        if payload and self.message_data_total_length <= _KEPT_BYTES:
            super().onMessageFrameData(payload)

    def onMessageEnd(self) -> None:  # noqa: N802
        payload, self.message_data = b"".join(self.message_data), None
        if not self.failedByMe:
            is_text = not self.message_is_binary and self.message_data_total_length <= _KEPT_BYTES
            self._pass_on(payload.decode() if is_text else None)

    def serverSend(self, content: Any, binary: bool = False) -> None:  # noqa: N802
        """A short cut for the usual frame, which costs a fraction of autobahn's general way."""
        if self.state != self.STATE_OPEN:
            return  # The client has just gone.
        payload = content if binary else content.encode()
        if binary or len(payload) > 0xFFFF:
            self.sendMessage(payload, binary)
        elif len(payload) < 126:
            self.transport.write_now(struct.pack("!BB", _WHOLE_TEXT, len(payload)) + payload)
        else:
            self.transport.write_now(struct.pack("!BBH", _WHOLE_TEXT, 126, len(payload)) + payload)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message["type"] == "websocket.close" and self.state == self.STATE_OPEN:
            self.sendClose(message.get("code") or 1000, message.get("reason"))  # daphne drops it.
        else:
            super().handle_reply(message)

    def _take_usual_frame(self, data: bytes) -> bool:
        """A short cut for exactly one whole, short, masked frame of ASCII text."""
        length = len(data) - 6
        is_usual = 0 < length < 126 and data[0] == _WHOLE_TEXT and data[1] == _MASKED | length
        if not is_usual or self.state != self.STATE_OPEN:
            return False
        if self.data or self.current_frame or self.inside_message:
            return False
        mask = int.from_bytes((data[2:6] * 32)[:length])
        payload = (int.from_bytes(data[6:]) ^ mask).to_bytes(length)
        if not payload.isascii():
            return False
        self._charge(1)
        self._pass_on(payload.decode())
        return True

    def _charge(self, cost: int) -> None:
        if self._pace:
            self._wait = self._pace.charge(cost)

    def _pass_on(self, text: str | None) -> None:
        self.last_ping = time.time()
        event = {"type": "websocket.receive", "text": text, receive_queue.TOO_SOON: self._wait}
        self.application_queue.put_nowait(event)

    def _must_wait(self) -> bool:
        is_flooding = self._pace is not None and self._pace.unread_until > time.monotonic()
        return is_flooding or self._flow.paused or self.application_queue.is_full

    def _read_on(self, poll: float) -> None:
        if self.state == self.STATE_OPEN and self._must_wait():
            later = min(2 * poll, _LONGEST_POLL_SECONDS)
            asyncio.get_running_loop().call_later(poll, self._read_on, later)
        else:
            self._is_held = False
            self.transport.resumeProducing()
