"""The sockets: playing an attempt, watching one, and following a challenge's boards or a race."""

from contextlib import suppress
from datetime import datetime

from django import db

from games.challenges import challenges
from games.lib import events
from games.lib.errors import ForbiddenError, NotFoundError
from games.play import access
from games.races import lobby

from . import protocol
from .database import query
from .guarded import GuardedSocket
from .hub import hub
from .protocol import Code, RejectedError, frame
from .race_feed import feed_of
from .room import Mark, marks_of


class AttemptSocket(GuardedSocket):
    """A socket in an attempt's room."""

    sees_cards = False

    async def admit(self) -> None:
        self.attempt_id: str = self.scope["url_route"]["kwargs"]["attempt_id"]
        self.guard()
        view = await query(access.view_attempt, self.player, self.attempt_id)
        self.sees_cards = self.allow(view)
        if view.attempt.challenge:
            self.note_club(view.attempt.challenge.club_id)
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
        await super().welcome()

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

    async def check(self) -> None:
        view = await query(lambda: access.view_attempt(self.signed_in_player(), self.attempt_id))
        sees_cards = self.allow(view)
        if sees_cards != self.sees_cards:
            self.sees_cards = sees_cards
            await self.sync()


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


class BoardsSocket(GuardedSocket):
    """Says when a challenge's boards have changed. The client then fetches the page it shows."""

    kind = "boards"
    has_player = False

    async def admit(self) -> None:
        self._slug: str = self.scope["url_route"]["kwargs"]["slug"]
        try:
            challenge = await query(challenges.get_challenge, self._slug)
        except NotFoundError:  # Only for a club's challenge does it matter who is calling.
            self.player = await query(self.handshake.player)
            self.guard()
            challenge = await query(challenges.get_challenge, self._slug, self.player)
            self.note_club(challenge.club_id)
        self.cleanup.enter_context(hub.listening(events.ResultsChanged(challenge.pk), self.sync))

    async def check(self) -> None:
        await query(lambda: challenges.get_challenge(self._slug, self.signed_in_player()))

    async def sync(self) -> None:
        await self.offer(frame("changed"))


class RaceSocket(GuardedSocket):
    """Tells how a race stands. While it is open, its player counts as present in the lobby."""

    kind = "race"

    async def admit(self) -> None:
        self._race_id: str = self.scope["url_route"]["kwargs"]["race_id"]
        self.guard()
        self.note_club((await query(lobby.get_race, self._race_id, self.player)).club_id)
        self.player_id = self.player.pk if self.player else None
        self._feed = feed_of(self._race_id)
        self.cleanup.enter_context(self._feed.joined(self))
        await self._feed.look()

    async def check(self) -> None:
        await query(lambda: lobby.get_race(self._race_id, self.signed_in_player()))

    async def sync(self) -> None:
        for text in self._feed.frames_for(self):
            await self.answer(text)
