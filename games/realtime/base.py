"""What all of the site's sockets have in common."""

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
from .database import caller, query
from .handshake import Handshake
from .hub import hub
from .protocol import Code, RejectedError

logger = logging.getLogger(__name__)


class Socket(AsyncWebsocketConsumer):
    """A consumer with its own receive loop.

    Channels' loop makes a task and a trip to a shared thread for every frame, which costs more
    than checking and storing a move, and it skips `disconnect` after an error.
    """

    kind: ClassVar[str] = "other"
    player: Player | None
    has_player: ClassVar[bool] = False
    """Whether it matters who is calling."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope = scope
        self.base_send = self._send = send
        self.handshake = Handshake.read(scope["headers"])
        self.address = limits.subscriber_of(scope)
        self._flow = Backpressure.of(scope)
        self._behind = False
        self.is_open = False
        hub.start()
        caller.set(self.address)

        await receive()  # websocket.connect
        with ExitStack() as self.cleanup:
            if not await self._admit():
                return
            await self.accept()
            self.is_open = True
            self.cleanup.callback(setattr, self, "is_open", False)
            self.cleanup.enter_context(metrics.SOCKETS.labels(self.kind).track_inprogress())
            logger.debug("%s opened a %s socket.", self.address, self.kind)
            await self.welcome()
            while (event := await receive())["type"] == "websocket.receive":
                if self.is_open:
                    await self._receive(event)
                if self._flow.paused:
                    await self._flow.resumed()

    async def admit(self) -> None:
        """Subscribe, then read. Raise a `RefusalError` to refuse the handshake."""
        raise NotImplementedError

    async def welcome(self) -> None:
        await self.sync()

    async def sync(self) -> None:
        """Tell the client how things stand."""
        raise NotImplementedError

    async def resync(self) -> None:
        """The client has asked how things stand."""
        await self.sync()

    async def catch_up(self) -> None:
        """Tell a client that missed some frames the newest."""
        await self.sync()

    async def act(self, message: protocol.Act, received: datetime) -> None:
        raise RejectedError(Code.ILLEGAL, "This socket only watches.", message.seq)

    async def reject(self, rejection: RejectedError) -> None:
        await self.answer(rejection.frame())

    async def answer(self, text: str) -> None:
        if self.is_open:
            await self._send({"type": "websocket.send", "text": text})

    async def offer(self, text: str) -> None:
        """Send news that later news replaces. A client that is behind gets only the newest."""
        if not (self._behind or self._flow.paused):
            await self.answer(text)
        elif not self._behind:
            self._behind = True
            hub.spawn(self._catch_up_when_read)

    async def dismiss(self, code: int) -> None:
        if self.is_open:
            self.is_open = False
            await self.close(code)

    async def _admit(self) -> bool:
        try:
            if not self.handshake.is_from_this_site:
                raise ForbiddenError("origin", "That is another site's page.")
            self.cleanup.enter_context(socket_limits.at_address(self.address))
            self.player = await query(self._identify)
            await self.admit()
        except BusyError as refusal:
            await self._turn_away(protocol.TOO_MANY, refusal.message)
        except (RefusalError, ObjectDoesNotExist):
            await self.close()
        except db.Error as error:
            database.log_outage(error)
            await self._turn_away(protocol.UNAVAILABLE, "The database is unavailable. Try again.")
        else:
            return True
        return False

    def _identify(self) -> Player | None:
        limits.spend(limits.REQUESTS, self.address)
        return self.handshake.player() if self.has_player else None

    async def _turn_away(self, code: int, reason: str) -> None:
        """A browser is told nothing about a refused handshake, but can read a close frame."""
        await self.accept()
        await self.close(code, reason)

    async def _receive(self, event: Mapping[str, Any]) -> None:
        try:
            if wait := event.get(receive_queue.TOO_SOON):
                raise protocol.too_soon(event.get("text"), wait)
            message = protocol.parse(event.get("text"))
            if isinstance(message, protocol.Ping):
                await self.answer(protocol.frame("pong"))
                return
            if isinstance(message, protocol.Sync):
                await self.resync()
                return
            try:
                await self.act(message, receive_queue.received_at(event))
            except db.Error:
                reason = "The server cannot store moves just now. Send it again."
                raise RejectedError(Code.UNAVAILABLE, reason, message.seq) from None
        except RejectedError as rejection:
            metrics.REJECTIONS.labels(rejection.code).inc()
            await self.reject(rejection)

    async def _catch_up_when_read(self) -> None:
        await self._flow.resumed()
        self._behind = False
        await self.catch_up()
