"""The sockets: playing an attempt, watching one, and following a challenge's boards."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import ClassVar

from django import db

from games import events
from games.errors import ForbiddenError, RefusalError, UnauthorizedError
from games.operations import access, challenges

from . import protocol, seats
from .base import Socket
from .database import query
from .hub import hub
from .protocol import Code, RejectedError, frame
from .room import Mark, marks_of


class AttemptSocket(Socket):
    """A socket in an attempt's room. Its rights are checked again whenever they may change."""

    has_player = True
    sees_cards = False
    rechecks_on: ClassVar[tuple[Callable[[int], events.Event], ...]] = (events.AccessChanged,)

    async def admit(self) -> None:
        self.attempt_id: str = self.scope["url_route"]["kwargs"]["attempt_id"]
        self._checking = asyncio.Lock()
        self._missed_check = False
        if player := self.player:
            self.cleanup.enter_context(seats.of_player(player.pk))
            for kind in self.rechecks_on:
                self.cleanup.enter_context(hub.listening(kind(player.pk), self.recheck))
            self.credential = self.handshake.credential_of(player)
            hub.signed_in.add(self)
            self.cleanup.callback(hub.signed_in.discard, self)
        view = await query(access.view_attempt, player, self.attempt_id)
        self.sees_cards = self.allow(view)
        watchers_changed = events.WatchersChanged(self.attempt_id)
        self.cleanup.enter_context(hub.listening(watchers_changed, self._offer_count))
        self.room = hub.room(self.attempt_id)
        await self.room.open(Mark.of(view.attempt))

    def allow(self, view: access.View) -> bool:
        """Whether this socket carries the cards. Raise a `RefusalError` if it may not stay."""
        return view.shows_cards

    async def welcome(self) -> None:
        self.room.members.add(self)
        self.cleanup.callback(self.room.members.discard, self)
        await self.sync()
        if self._missed_check:
            await self.recheck()

    async def sync(self) -> None:
        await self.answer(self.room.state_frame(cards=self.sees_cards))

    async def resync(self) -> None:
        if self.room.may_be_behind:
            with suppress(db.Error):  # Then the state in memory is the best there is.
                stored = await query(marks_of, [self.attempt_id])
                await self.room.catch_up(stored.get(self.attempt_id), besides=self)
        await self.sync()

    async def catch_up(self) -> None:
        await self.answer(self.room.state_frame(cards=self.sees_cards, with_cause=True))
        await self._offer_count()

    async def _offer_count(self) -> None:
        await self.offer(frame("watchers", count=hub.watcher_count(self.attempt_id)))

    async def recheck(self) -> None:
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
        self.credential = self.handshake.credential_of(player)
        return access.view_attempt(player, self.attempt_id)


class PlaySocket(AttemptSocket):
    kind = "play"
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
    kind = "watch"
    rechecks_on = (events.AccessChanged, events.SightChanged)

    async def welcome(self) -> None:
        self.cleanup.enter_context(hub.watching(self.attempt_id))
        await super().welcome()


class BoardsSocket(Socket):
    """Says when a challenge's boards have changed. The client then fetches the page it shows."""

    kind = "boards"

    async def admit(self) -> None:
        slug = self.scope["url_route"]["kwargs"]["slug"]
        challenge = await query(challenges.get_challenge, slug)
        self.cleanup.enter_context(hub.listening(events.ResultsChanged(challenge.pk), self.sync))

    async def sync(self) -> None:
        await self.offer(frame("changed"))
