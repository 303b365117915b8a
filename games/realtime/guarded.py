"""The base class of sockets that must close when their player loses access."""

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
    """A socket whose access is checked again whenever it may have changed."""

    needs_player = True
    rechecks_on: ClassVar[tuple[Callable[[int], events.Event], ...]] = (events.AccessChanged,)
    _missed_check = False

    def start_access_checks(self) -> None:
        """Start listening for changes of access.

        Call this before reading what the player may see.
        """
        self._checking = asyncio.Lock()
        if player := self.player:
            self.cleanup.enter_context(socket_limits.player_slot(player.pk))
            for kind in self.rechecks_on:
                self.cleanup.enter_context(hub.listening(kind(player.pk), self.recheck_access))
            self.credential = self.handshake.credential_of(player)
            hub.signed_in.add(self)
            self.cleanup.callback(hub.signed_in.discard, self)

    def require_membership(self, club_id: str | None) -> None:
        """Make the periodic check of credentials also check membership of this club, if any."""
        if self.player:
            self.credential = self.credential._replace(club_id=club_id)

    async def check_access(self) -> None:
        """Raise a `RefusalError` if the socket must close."""
        raise NotImplementedError

    def signed_in_player(self) -> Player:
        """Load the caller's player from the database again. Raises if they have signed out."""
        player = self.handshake.player()
        if player is None:
            raise UnauthorizedError("unauthorized", "Signed out.")
        fresh = self.handshake.credential_of(player)
        self.credential = fresh._replace(club_id=self.credential.club_id)
        return player

    async def on_open(self) -> None:
        await self.send_state()
        if self._missed_check:
            await self.recheck_access()

    async def recheck_access(self) -> None:
        if not self.is_open:
            self._missed_check = True  # The handshake is still under way, so `on_open` will check.
            return
        async with self._checking:
            try:
                await self.check_access()
            except UnauthorizedError:
                await self.close_with(protocol.SIGNED_OUT)
            except RefusalError:
                await self.close_with(protocol.FORBIDDEN)
            except db.Error:
                await self.close_with(protocol.UNAVAILABLE)
