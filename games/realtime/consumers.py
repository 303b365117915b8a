"""The consumers for playing an attempt, watching one, and following leaderboards or a race."""

from contextlib import suppress
from datetime import datetime

from django import db

from games.challenges import challenges
from games.lib import events
from games.lib.errors import ForbiddenError, NotFoundError
from games.models import Attempt, Phase
from games.play import access, endings, viewings
from games.players.models import Player
from games.races import lobby

from . import protocol
from .database import query
from .guarded import GuardedSocket
from .hub import hub
from .protocol import Code, RejectedError, frame
from .race_feed import get_feed
from .room import stored_versions


class AttemptSocket(GuardedSocket):
    """A socket that joins an attempt's room, either to play or to watch."""

    sees_cards = False
    secret_in: tuple[int, Phase] | None = None
    """The challenge that limits what this viewer sees, if any, and its phase at the last check."""

    async def on_handshake(self) -> None:
        self.attempt_id: str = self.scope["url_route"]["kwargs"]["attempt_id"]
        self.start_access_checks()
        view = await query(self._load_view, self.player)
        self._remember(view)
        if view.attempt.challenge:
            self.require_membership(view.attempt.challenge.club_id)
        watchers_changed = events.WatchersChanged(self.attempt_id)
        self.cleanup.enter_context(hub.listening(watchers_changed, self._send_watcher_count))
        self.room = self.cleanup.enter_context(hub.following(self.attempt_id))
        await self.room.open(view.attempt)

    def _remember(self, view: access.AttemptView) -> None:
        self._visibility, self.sees_cards = view.visibility, view.shows_cards
        challenge = view.attempt.challenge
        self.secret_in = (
            (challenge.pk, view.secret_phase) if challenge and view.secret_phase else None
        )

    def _load_view(self, viewer: Player | None) -> access.AttemptView:
        """The view that this socket is about to send. This runs on a database thread."""
        view = access.view_attempt(viewer, self.attempt_id)
        self.authorize(view)
        if view.attempt.awaits_expiry:  # A room shows only what is stored.
            endings.expire_overdue(Attempt.objects.filter(pk=self.attempt_id))
        viewings.record(view)
        return view

    def authorize(self, view: access.AttemptView) -> None:
        """Raise a `RefusalError` if this kind of socket is not for this viewer."""

    async def on_open(self) -> None:
        self.room.members.add(self)
        self.cleanup.callback(self.room.members.discard, self)
        await super().on_open()

    async def send_state(self) -> None:
        await self.send_frame(self.room.state_frame(cards=self.sees_cards))

    async def on_sync(self) -> None:
        if self.room.may_be_behind:
            with suppress(db.Error):  # During an outage, the state in memory is the best available.
                stored = await query(stored_versions, [self.attempt_id])
                await self.room.refresh_if_stale(stored.get(self.attempt_id), exclude=self)
        await self.send_state()

    async def catch_up(self) -> None:
        await self.send_frame(self.room.state_frame(cards=self.sees_cards, with_action=True))
        await self._send_watcher_count()

    async def _send_watcher_count(self) -> None:
        await self.send_update(frame("watchers", count=hub.watcher_count(self.attempt_id)))

    async def check_access(self) -> None:
        before = self._visibility
        self._remember(
            await query(lambda: self._load_view(self.player and self.signed_in_player()))
        )
        if self._visibility != before:
            await self.send_state()


class PlaySocket(AttemptSocket):
    kind = "play"
    _rejected_seq: int | None = None
    """The lowest seq rejected since the last `sync` or accepted action. Higher ones are stale."""

    def authorize(self, view: access.AttemptView) -> None:
        if not view.is_player:
            raise ForbiddenError("not_yours", "That is another player's game.")

    async def on_open(self) -> None:
        await super().on_open()
        if hub.watcher_count(self.attempt_id):
            await self._send_watcher_count()

    async def send_state(self) -> None:
        self._rejected_seq = None
        await super().send_state()

    async def on_action(self, message: protocol.ActionMessage, received: datetime) -> None:
        seq = message.seq
        if self._rejected_seq is not None and seq > self._rejected_seq:
            reason = (
                f"Action {self._rejected_seq} was rejected. Send sync, or another in its place."
            )
            raise RejectedError(Code.STALE, reason, seq)
        await self.room.act(self, seq, message.action, received)
        self._rejected_seq = None

    async def reject(self, rejection: RejectedError) -> None:
        if rejection.seq is not None:
            self._rejected_seq = min(rejection.seq, self._rejected_seq or rejection.seq)
        await super().reject(rejection)


class WatchSocket(AttemptSocket):
    kind = "watch"
    rechecks_on = (events.AccessChanged, events.SightChanged)

    async def on_open(self) -> None:
        self.cleanup.enter_context(hub.watching(self.attempt_id))
        hub.watchers.add(self)
        self.cleanup.callback(hub.watchers.discard, self)
        await super().on_open()


class BoardsSocket(GuardedSocket):
    """Notifies its client when a challenge's leaderboards change, so that it fetches them again."""

    kind = "boards"
    needs_player = False

    async def on_handshake(self) -> None:
        self._slug: str = self.scope["url_route"]["kwargs"]["slug"]
        try:
            challenge = await query(challenges.get_challenge, self._slug)
        except NotFoundError:  # It may be a club's challenge. Only then is the player needed.
            self.player = await query(self.handshake.player)
            self.start_access_checks()
            challenge = await query(challenges.get_challenge, self._slug, self.player)
            self.require_membership(challenge.club_id)
        self.cleanup.enter_context(
            hub.listening(events.ResultsChanged(challenge.pk), self.send_state)
        )

    async def check_access(self) -> None:
        await query(lambda: challenges.get_challenge(self._slug, self.signed_in_player()))

    async def send_state(self) -> None:
        await self.send_update(frame("changed"))


class RaceSocket(GuardedSocket):
    """Sends a race's state. While it is open, its player counts as present in the lobby."""

    kind = "race"

    async def on_handshake(self) -> None:
        self._race_id: str = self.scope["url_route"]["kwargs"]["race_id"]
        self.start_access_checks()
        self.require_membership((await query(lobby.get_race, self._race_id, self.player)).club_id)
        self.player_id = self.player.pk if self.player else None
        self._feed = get_feed(self._race_id)
        self.cleanup.enter_context(self._feed.joined(self))
        await self._feed.refresh()

    async def check_access(self) -> None:
        await query(lambda: lobby.get_race(self._race_id, self.signed_in_player()))

    async def send_state(self) -> None:
        for text in self._feed.frames_for(self):
            await self.send_frame(text)
