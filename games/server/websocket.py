"""daphne's websocket protocol, with limits on the memory and time that one client can take.

Stock daphne reads whatever arrives and queues all of it. This class stops reading from a client
that is ahead of the server, is over its rate limit, or does not read its answers. TCP then makes
that client wait.
"""

import asyncio
import socket
import time
from typing import Any

from autobahn.websocket.types import ConnectionDeny
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from . import receive_queue
from .backpressure import Backpressure
from .message_rate import MessageRate
from .receive_queue import MAX_FRAME_LENGTH

_SERVICE_RESTART = 1012
"""The close code that tells a client to connect again."""
_MAX_MESSAGE_BYTES = 4 * MAX_FRAME_LENGTH
"""No valid message is longer, so the rest of a longer one is discarded as it arrives."""
_READ_BYTES = 2048  # Each read is parsed in one go, so a large one would delay every other socket.
_SEND_BUFFER_BYTES = 64 * 1024  # By default the kernel would queue megabytes for a slow client.
_FIRST_POLL_SECONDS = 0.005
_MAX_POLL_SECONDS = 0.5


class WebSocket(WebSocketProtocol):  # type: ignore[misc]
    application_queue: receive_queue.ReceiveQueue
    message_data: Any
    state: int
    _rate: MessageRate | None = None
    _seconds_too_soon = 0.0
    _is_reading_paused = False
    _heard_at = 0.0
    _pinged_at: float | None = None

    def apply_limits(self, address: str) -> Backpressure:
        """Limit the connection's buffers and message rate. This is called during the handshake."""
        self._note_alive()
        transport = self.transport
        transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        transport.setTcpNoDelay(True)
        # Twisted also pauses the producer when more than this is waiting to be sent.
        transport.bufferSize = _READ_BYTES
        transport.unregisterProducer()  # Until now the producer was the HTTP channel.
        self._backpressure = Backpressure()
        transport.registerProducer(self._backpressure, True)
        if settings.RATE_LIMITS:
            self._rate = MessageRate(address)
        return self._backpressure

    def close_for_restart(self) -> None:
        """Tell the client to reconnect. autobahn's public `sendClose` refuses this close code."""
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(_SERVICE_RESTART)

    def onConnect(self, request: Any) -> Any:  # noqa: N802
        """Refuse a subprotocol that is not ASCII, to which daphne would answer 500."""
        if not request.headers.get("sec-websocket-protocol", "").isascii():
            raise ConnectionDeny(400, "Bad subprotocol")
        return super().onConnect(request)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if self.state == self.STATE_CONNECTING and hasattr(self, "application_queue"):
            self.dropConnection(abort=True)  # A client must wait for the handshake's answer.
            return
        self._note_alive()
        self._dataReceived(data)
        if self.state == self.STATE_OPEN and not self._is_reading_paused and self._should_pause():
            self._is_reading_paused = True
            self.transport.pauseProducing()
            self._resume_reading_when_ready(_FIRST_POLL_SECONDS)

    def check_timeouts(self) -> None:
        """Ping a silent client, and drop it if it then stays silent for the whole timeout.

        daphne would send a second ping before the first is due, and ignore the first one's answer.
        """
        now = time.monotonic()
        if self.state != self.STATE_OPEN:
            super().check_timeouts()
        elif self._is_reading_paused and not self._backpressure.paused:
            self._note_alive()  # The server would not read an answer.
        elif self._pinged_at is None:
            if now - self._heard_at > self.server.ping_interval:
                self._pinged_at = now
                self.sendPing()
        elif now - self._pinged_at > self.server.ping_timeout:
            self.dropConnection(abort=True)

    def onFrameBegin(self) -> None:  # noqa: N802
        """Count every frame, even a ping or a fragment. A long frame counts as several."""
        self._count_frames(1 + min(self.current_frame.length, 1 << 20) // MAX_FRAME_LENGTH)
        super().onFrameBegin()

    def onMessageFrameData(self, payload: bytes) -> None:  # noqa: N802
        if payload and self.message_data_total_length <= _MAX_MESSAGE_BYTES:
            super().onMessageFrameData(payload)

    def onMessageEnd(self) -> None:  # noqa: N802
        """Queue the message. A binary or overlong one is queued with no text, to be rejected."""
        payload, self.message_data = b"".join(self.message_data), None
        if not self.failedByMe:
            is_too_long = self.message_data_total_length > _MAX_MESSAGE_BYTES
            self._queue_message(None if self.message_is_binary or is_too_long else payload.decode())

    def serverSend(self, content: Any, binary: bool = False) -> None:  # noqa: N802
        """Send one frame, unless the client has just gone. daphne would then raise an error."""
        if self.state == self.STATE_OPEN:
            opcode = self.MESSAGE_TYPE_BINARY if binary else self.MESSAGE_TYPE_TEXT
            self.sendFrame(opcode, content if binary else content.encode())

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:  # noqa: N802
        """Write at once. autobahn's version formats a debug message for every frame."""
        self.transport.write_now(data)

    def handle_reply(self, message: dict[str, Any]) -> None:
        """Send the reason for a close, which daphne leaves out."""
        if message["type"] == "websocket.close" and self.state == self.STATE_OPEN:
            self.sendClose(message.get("code") or 1000, message.get("reason"))
        else:
            super().handle_reply(message)

    def _note_alive(self) -> None:
        self._heard_at, self._pinged_at = time.monotonic(), None

    def _count_frames(self, count: int) -> None:
        if self._rate:
            self._seconds_too_soon = self._rate.charge(count)

    def _queue_message(self, text: str | None) -> None:
        self.application_queue.put_nowait(
            {
                "type": "websocket.receive",
                "text": text,
                receive_queue.TOO_SOON: self._seconds_too_soon,
            }
        )

    def _should_pause(self) -> bool:
        is_flooding = self._rate is not None and self._rate.paused_until > time.monotonic()
        return is_flooding or self._backpressure.paused or self.application_queue.is_full

    def _resume_reading_when_ready(self, poll_seconds: float) -> None:
        if self.state == self.STATE_OPEN and self._should_pause():
            next_poll = min(2 * poll_seconds, _MAX_POLL_SECONDS)
            loop = asyncio.get_running_loop()
            loop.call_later(poll_seconds, self._resume_reading_when_ready, next_poll)
        else:
            self._is_reading_paused = False
            self.transport.resumeProducing()
