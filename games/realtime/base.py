"""What all of the site's sockets have in common."""

from contextlib import ExitStack
from datetime import datetime
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django import db

from games.errors import RefusalError

from . import protocol
from .arrival import received_at
from .flow import Flow
from .handshake import Handshake
from .hub import hub
from .protocol import Code, RejectedError


class Socket(AsyncWebsocketConsumer):
    """A consumer with its own receive loop.

    Channels' loop makes a task and a trip to a shared thread for every frame, which costs more
    than checking and storing a move, and it skips `disconnect` after an error.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope = scope
        self.base_send = self._send = send
        self.handshake = Handshake.read(scope["headers"])
        self._flow = Flow.of(scope)
        self._behind = False
        self.is_open = False

        await receive()  # websocket.connect
        with ExitStack() as self.cleanup:
            if not await self._admit():
                await self.close()
                return
            await self.accept()
            self.is_open = True
            await self.welcome()
            while (event := await receive())["type"] == "websocket.receive":
                if self.is_open:
                    await self._receive(event.get("text"), received_at(event))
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
        if not self.handshake.is_from_this_site:
            return False
        try:
            await self.admit()
        except (RefusalError, db.Error):
            return False
        return True

    async def _receive(self, text: str | None, received: datetime) -> None:
        try:
            message = protocol.parse(text)
            if isinstance(message, protocol.Ping):
                await self.answer(protocol.frame("pong"))
                return
            if isinstance(message, protocol.Sync):
                await self.sync()
                return
            try:
                await self.act(message, received)
            except db.Error:
                reason = "The server cannot store moves just now. Send it again."
                raise RejectedError(Code.UNAVAILABLE, reason, message.seq) from None
        except RejectedError as rejection:
            await self.reject(rejection)

    async def _catch_up_when_read(self) -> None:
        await self._flow.resumed()
        self._behind = False
        await self.catch_up()
