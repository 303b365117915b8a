"""The sockets: playing an attempt, watching one, and following a challenge's boards."""

import asyncio
from datetime import datetime

from django import db

from games import events
from games.errors import ForbiddenError, RefusalError, UnauthorizedError
from games.operations import access, challenges

from . import protocol
from .base import Socket
from .database import query
from .hub import hub
from .protocol import Code, RejectedError, frame


class AttemptSocket(Socket):
    """A socket in an attempt's room. Its rights are checked again whenever they may change."""

    sees_cards = False

    async def admit(self) -> None:
        self.attempt_id: str = self.scope["url_route"]["kwargs"]["attempt_id"]
        self._checking = asyncio.Lock()
        self._missed_check = False
        player = await query(self.handshake.player)
        if player:
            self.cleanup.enter_context(
                hub.listening(events.AccessChanged(player.pk), self._recheck)
            )
        self.sees_cards = self.allow(await query(access.view_attempt, player, self.attempt_id))
        watchers_changed = events.WatchersChanged(self.attempt_id)
        self.cleanup.enter_context(hub.listening(watchers_changed, self._offer_count))
        self.room = hub.room(self.attempt_id)
        await self.room.open()

    def allow(self, view: access.View) -> bool:
        """Whether this socket carries the cards. Raise a `RefusalError` if it may not stay."""
        return view.shows_cards

    async def welcome(self) -> None:
        self.room.members.add(self)
        self.cleanup.callback(self.room.members.discard, self)
        await self.sync()
        if self._missed_check:
            await self._recheck()

    async def sync(self) -> None:
        await self.answer(self.room.state_frame(cards=self.sees_cards))

    async def catch_up(self) -> None:
        await self.answer(self.room.state_frame(cards=self.sees_cards, with_cause=True))
        await self._offer_count()

    async def _offer_count(self) -> None:
        await self.offer(frame("watchers", count=hub.watcher_count(self.attempt_id)))

    async def _recheck(self) -> None:
        if not self.is_open:
            self._missed_check = True  # News that came during the handshake.
            return
        async with self._checking:
            try:
                sees_cards = self.allow(await query(self._view))
            except UnauthorizedError:
                await self.dismiss(protocol.SIGNED_OUT)
            except RefusalError:
                await self.dismiss(protocol.FORBIDDEN)
            except db.Error:
                await self.dismiss(protocol.UNAVAILABLE)
            else:
                if sees_cards != self.sees_cards:
                    self.sees_cards = sees_cards
                    await self.sync()

    def _view(self) -> access.View:
        player = self.handshake.player()
        if player is None:
            raise UnauthorizedError("unauthorized", "Signed out.")
        return access.view_attempt(player, self.attempt_id)


class PlaySocket(AttemptSocket):
    _rejected: int | None = None
    """The lowest seq rejected since the client last saw where it stands."""

    def allow(self, view: access.View) -> bool:
        if not view.is_player:
            raise ForbiddenError("not_yours", "That is another player's game.")
        return True

    async def welcome(self) -> None:
        await super().welcome()
        if hub.watcher_count(self.attempt_id):
            await self._offer_count()

    async def sync(self) -> None:
        self._rejected = None
        await super().sync()

    async def act(self, message: protocol.Act, received: datetime) -> None:
        seq = message.seq
        if self._rejected is not None and seq > self._rejected:
            reason = f"Action {self._rejected} was rejected. Send sync, or another in its place."
            raise RejectedError(Code.STALE, reason, seq)
        await self.room.act(self, seq, message.action, received)
        self._rejected = None

    async def reject(self, rejection: RejectedError) -> None:
        if rejection.seq is not None:
            self._rejected = min(rejection.seq, self._rejected or rejection.seq)
        await super().reject(rejection)


class WatchSocket(AttemptSocket):
    async def welcome(self) -> None:
        self.cleanup.enter_context(hub.watching(self.attempt_id))
        await super().welcome()


class BoardsSocket(Socket):
    """Says when a challenge's boards have changed. The client then fetches the page it shows."""

    async def admit(self) -> None:
        challenge = await query(challenges.get_challenge, self.scope["url_route"]["kwargs"]["slug"])
        self.cleanup.enter_context(hub.listening(events.ResultsChanged(challenge.pk), self.sync))

    async def sync(self) -> None:
        await self.offer(frame("changed"))
