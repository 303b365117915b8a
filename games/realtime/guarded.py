import asyncio
from collections.abc import Callable
from typing import ClassVar

from django import db

from games.lib import events
from games.lib.errors import RefusalError, UnauthorizedError
from games.players.models import Player

from . import protocol, socket_limits
from .base import Socket
from .hub import hub


class GuardedSocket(Socket):
    """A socket whose rights are checked again whenever they may have changed."""

    has_player = True
    rechecks_on: ClassVar[tuple[Callable[[int], events.Event], ...]] = (events.AccessChanged,)
    _missed_check = False

    def guard(self) -> None:
        """Call it before first reading what the player may see."""
        self._checking = asyncio.Lock()
        if player := self.player:
            self.cleanup.enter_context(socket_limits.of_player(player.pk))
            for kind in self.rechecks_on:
                self.cleanup.enter_context(hub.listening(kind(player.pk), self.recheck))
            self.credential = self.handshake.credential_of(player)
            hub.signed_in.add(self)
            self.cleanup.callback(hub.signed_in.discard, self)

    def note_club(self, club_id: str | None) -> None:
        """Have the audit check membership too."""
        if self.player:
            self.credential = self.credential._replace(club_id=club_id)

    async def check(self) -> None:
        """Raise a `RefusalError` if the socket may not stay."""
        raise NotImplementedError

    def signed_in_player(self) -> Player:
        """Who the caller is now. This reads the database."""
        player = self.handshake.player()
        if player is None:
            raise UnauthorizedError("unauthorized", "Signed out.")
        fresh = self.handshake.credential_of(player)
        self.credential = fresh._replace(club_id=self.credential.club_id)
        return player

    async def welcome(self) -> None:
        await self.sync()
        if self._missed_check:
            await self.recheck()

    async def recheck(self) -> None:
        if not self.is_open:
            self._missed_check = True  # News that came during the handshake.
            return
        async with self._checking:
            try:
                await self.check()
            except UnauthorizedError:
                await self.dismiss(protocol.SIGNED_OUT)
            except RefusalError:
                await self.dismiss(protocol.FORBIDDEN)
            except db.Error:
                await self.dismiss(protocol.UNAVAILABLE)
