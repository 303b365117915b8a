"""The base class of every websocket consumer: the handshake, the receive loop and sending."""

import logging
from collections.abc import Mapping
from contextlib import ExitStack
from datetime import datetime
from typing import Any, ClassVar

from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from django.core.exceptions import ObjectDoesNotExist

from games.lib import database, limits, metrics
from games.lib.errors import BusyError, ForbiddenError, RefusalError
from games.players.models import Player
from games.server import receive_queue
from games.server.backpressure import Backpressure

from . import protocol, socket_limits
from .database import client_address, query
from .handshake import Handshake
from .hub import hub
from .protocol import Code, RejectedError

logger = logging.getLogger(__name__)


class Socket(AsyncWebsocketConsumer):
    """A consumer with its own receive loop.

    For every frame, Channels' loop creates a task and switches to a shared thread, which costs more
    than validating and storing a move. It also skips `disconnect` after an error.
    """

    kind: ClassVar[str] = "other"
    player: Player | None
    needs_player: ClassVar[bool] = False
    """Whether to look up the caller's player during the handshake."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope = scope
        self.base_send = self._send = send
        self.handshake = Handshake.read(scope["headers"])
        self.address = limits.scope_address(scope)
        self._backpressure = Backpressure.of(scope)
        self._has_skipped_updates = False
        self.is_open = False
        hub.start()
        client_address.set(self.address)

        await receive()  # The first event is always `websocket.connect`.
        with ExitStack() as self.cleanup:
            if not await self._try_handshake():
                return
            await self.accept()
            self.is_open = True
            self.cleanup.callback(setattr, self, "is_open", False)
            self.cleanup.enter_context(metrics.SOCKETS.labels(self.kind).track_inprogress())
            logger.debug("%s opened a %s socket.", self.address, self.kind)
            await self.on_open()
            while (event := await receive())["type"] == "websocket.receive":
                if self.is_open:
                    await self._receive(event)
                if self._backpressure.paused:
                    await self._backpressure.resumed()

    async def on_handshake(self) -> None:
        """Prepare the socket before it is accepted, or raise a `RefusalError` to refuse it.

        Subscribe to events before reading from the database, so that no change is missed.
        """
        raise NotImplementedError

    async def on_open(self) -> None:
        await self.send_state()

    async def send_state(self) -> None:
        """Send the client the current state."""
        raise NotImplementedError

    async def on_sync(self) -> None:
        """Handle the client's `sync` message."""
        await self.send_state()

    async def catch_up(self) -> None:
        """Send the newest state to a client for which `send_update` skipped some frames."""
        await self.send_state()

    async def on_action(self, message: protocol.ActionMessage, received: datetime) -> None:
        raise RejectedError(Code.ILLEGAL, "This socket only watches.", message.seq)

    async def reject(self, rejection: RejectedError) -> None:
        await self.send_frame(rejection.frame())

    async def send_frame(self, text: str) -> None:
        """Send a frame that must not be skipped."""
        if self.is_open:
            await self._send({"type": "websocket.send", "text": text})

    async def send_update(self, text: str) -> None:
        """Send a frame that later frames supersede.

        If the client is reading too slowly, the frame is skipped, and `catch_up` runs once the
        client has read its backlog.
        """
        if not (self._has_skipped_updates or self._backpressure.paused):
            await self.send_frame(text)
        elif not self._has_skipped_updates:
            self._has_skipped_updates = True
            hub.spawn(self._catch_up_after_backpressure)

    async def close_with(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            await self.close(code)

    async def _try_handshake(self) -> bool:
        try:
            if not self.handshake.is_from_this_site:
                raise ForbiddenError("origin", "That is another site's page.")
            self.cleanup.enter_context(socket_limits.address_slot(self.address))
            self.player = await query(self._identify)
            await self.on_handshake()
        except BusyError as refusal:
            await self._accept_and_close(protocol.TOO_MANY, refusal.message)
        except (RefusalError, ObjectDoesNotExist):
            await self.close()
        except db.Error as error:
            database.log_outage(error)
            await self._accept_and_close(
                protocol.UNAVAILABLE, "The database is unavailable. Try again."
            )
        else:
            return True
        return False

    def _identify(self) -> Player | None:
        limits.spend_request(self.address, self.handshake.token or self.handshake.session_key)
        return self.handshake.player() if self.needs_player else None

    async def _accept_and_close(self, code: int, reason: str) -> None:
        """Refuse with a close frame, since a browser cannot see why a handshake was refused."""
        await self.accept()
        await self.close(code, reason)

    async def _receive(self, event: Mapping[str, Any]) -> None:
        try:
            if wait := event.get(receive_queue.TOO_SOON):
                raise protocol.rate_limited(event.get("text"), wait)
            message = protocol.parse(event.get("text"))
            if isinstance(message, protocol.Ping):
                await self.send_frame(protocol.frame("pong"))
                return
            if isinstance(message, protocol.Sync):
                await self.on_sync()
                return
            try:
                await self.on_action(message, receive_queue.received_at(event))
            except db.Error:
                reason = "The server cannot store moves just now. Send it again."
                raise RejectedError(Code.UNAVAILABLE, reason, message.seq) from None
        except RejectedError as rejection:
            metrics.REJECTIONS.labels(rejection.code).inc()
            await self.reject(rejection)

    async def _catch_up_after_backpressure(self) -> None:
        await self._backpressure.resumed()
        self._has_skipped_updates = False
        await self.catch_up()
