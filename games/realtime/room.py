"""A room: the in-memory state of an attempt that has open sockets, and those sockets."""

import asyncio
from collections.abc import Callable
from copy import copy
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from django import db
from django.db.models import QuerySet
from django.utils import timezone

from games import engine
from games.engine import Action
from games.lib import events, limits
from games.lib.bus import bus
from games.lib.prepared import prepared
from games.models import Attempt, Summary
from games.play import action_log, endings
from games.play.states import State, build_state

from .database import query
from .history import History
from .protocol import FORBIDDEN, Code, RejectedError, frame
from .writer import Writer

_BROADCAST_BATCH_SIZE = 100


class Version(NamedTuple):
    """The fields of an attempt that show whether a copy of it is out of date."""

    seq: int
    status: str
    deadline: datetime | None

    @classmethod
    def of(cls, attempt: Attempt) -> "Version":
        return cls(attempt.seq, attempt.status, attempt.deadline)


def stored_versions(attempt_ids: list[str]) -> dict[str, Version]:
    return {key: Version(*fields) for key, *fields in _versions(tuple(attempt_ids))}


@prepared
def _versions(attempt_ids: tuple[str, ...]) -> QuerySet[Attempt, Any]:
    return Attempt.objects.filter(pk__in=attempt_ids).values_list("pk", *Version._fields)


class Member(Protocol):
    sees_cards: bool

    async def send_frame(self, text: str) -> None:
        """Send a frame that must not be skipped."""

    async def send_update(self, text: str) -> None:
        """Send a frame, unless the client is reading too slowly."""

    async def close_with(self, code: int) -> None: ...


class Room:
    """Holds only committed state: a change appears here after its commit, never before.

    The database has the last word. If it holds a newer state, it refuses the room's write, and the
    room loads the attempt again.
    """

    _attempt: Attempt
    _history: History

    def __init__(
        self, attempt_id: str, writer: Writer, announce: Callable[[events.Moved], None]
    ) -> None:
        """`announce` is called with each action that this room stores."""
        self.attempt_id = attempt_id
        self.members: set[Member] = set()
        self.last_stored: events.Moved | None = None
        self._announce = announce
        self._writer = writer
        self._lock = asyncio.Lock()
        self._loaded = self._has_unconfirmed_write = False
        self._last_action: Action | None = None

    @property
    def may_be_behind(self) -> bool:
        """Whether the database may hold an action that this room does not know about yet."""
        return self._has_unconfirmed_write or bus() is not None

    @property
    def summary(self) -> Summary:
        return self._attempt.summary

    @property
    def history(self) -> History:
        return self._history

    async def open(self, attempt: Attempt) -> None:
        """Make the room at least as new as this copy of the attempt, which has just been read."""
        stored = Version.of(attempt)
        if self._loaded and not self._is_behind(stored):
            return
        async with self._lock:
            if not self._loaded and attempt.is_playing and not attempt.seq:
                # There is no log to read yet, so a race's rooms all open without a query.
                self._attempt, self._history = _with_history(_without_relations(attempt))
                self._loaded = True
            elif not self._loaded or self._is_behind(stored):
                await self._load()

    async def refresh(self) -> None:
        async with self._lock:
            await self._reload()

    async def refresh_if_stale(self, stored: Version | None, exclude: Member | None = None) -> None:
        """Reload the attempt if `stored` is newer. None means that the attempt was deleted."""
        if stored is None or self._is_behind(stored):
            # Check again under the lock: the newer version may be this room's own write.
            async with self._lock:
                if stored is None or self._is_behind(stored):
                    await self._reload(exclude)

    async def apply_remote_action(self, event: events.Moved) -> None:
        """Apply an action that another process has stored."""
        async with self._lock:
            if not self._loaded or event.seq <= self._attempt.seq:
                return
            action = engine.parse_action(event.action)
            try:
                position = self._validate(event.seq, action)
            except RejectedError:  # The event for an earlier action was lost.
                await self._reload()
                return
            self._record(action, position, Summary.of(position, event.time_ms))
            await self._broadcast_state()

    def state_frame(self, *, cards: bool, with_action: bool = False) -> str:
        attempt = self._attempt
        state = self._state(attempt.summary, attempt.clock(timezone.now()), cards=cards)
        if cards and with_action and self._last_action:
            return frame("state", **state, action=str(self._last_action))
        return frame("state", **state)

    async def act(self, sender: Member, seq: int, action: Action, received: datetime) -> None:
        """Store an action, reply to its sender and broadcast it, or raise `RejectedError`."""
        async with self._lock:
            if seq > self._attempt.seq + 1 and self.may_be_behind:
                stored = (await query(stored_versions, [self.attempt_id])).get(self.attempt_id)
                if stored and self._is_behind(stored):
                    await self._reload()
            while seq > self._attempt.seq:
                if self._attempt.is_overdue(received):
                    await query(endings.expire_overdue, Attempt.objects.filter(pk=self.attempt_id))
                elif await self._store_action(sender, seq, action, received):
                    return
                if not await self._reload():
                    return
            await sender.send_frame(self._repeat_acceptance(seq, action))

    async def _store_action(
        self, sender: Member, seq: int, action: Action, received: datetime
    ) -> bool:
        """Return False if the database refused the write because this room is out of date."""
        attempt = self._attempt
        position = self._validate(seq, action)
        _check_action_limit(attempt, action)
        summary = Summary.of(position, attempt.clock(received))
        try:
            if not await self._writer.store(action_log.Step(self.attempt_id, action, summary)):
                return False
        except db.Error:
            self._has_unconfirmed_write = True
            raise

        self._record(action, position, summary)
        if bus():
            self.last_stored = events.Moved(self.attempt_id, seq, str(action), summary.time_ms)
            self._announce(self.last_stored)
        if not attempt.is_playing:
            action_log.publish_end(attempt)
        await sender.send_frame(frame("accepted", **self._state(summary, summary.time_ms)))
        if len(self.members) > (sender in self.members):
            await self._broadcast_state(exclude=sender)
        return True

    def _record(self, action: Action, position: engine.Position, summary: Summary) -> None:
        self._attempt.summary = summary
        self._history.append(action, summary.time_ms, position)
        self._last_action = action
        self._has_unconfirmed_write = False

    def _is_behind(self, stored: Version) -> bool:
        own = Version.of(self._attempt)
        return self._attempt.is_playing and stored.seq >= own.seq and stored != own

    def _validate(self, seq: int, action: Action) -> engine.Position:
        if not self._attempt.is_playing:
            raise RejectedError(Code.FINISHED, "This game is over.", seq)
        if seq != self._attempt.seq + 1:
            raise RejectedError(Code.STALE, f"The next seq is {self._attempt.seq + 1}.", seq)
        try:
            return self._history.position.apply(action)
        except engine.IllegalActionError as error:
            raise RejectedError(Code.ILLEGAL, str(error), seq) from None

    def _repeat_acceptance(self, seq: int, action: Action) -> str:
        """Return the `accepted` frame for an action that was stored before and has been resent."""
        stored_action, time_ms = self._history.entry(seq)
        if action != stored_action:
            raise RejectedError(Code.STALE, f"Another action already has seq {seq}.", seq)
        summary = Summary.of(self._history.position_after(seq), time_ms)
        return frame("accepted", **self._state(summary, time_ms))

    def _state(self, summary: Summary, time_ms: int, *, cards: bool = True) -> State:
        return build_state(self._history.position.game, summary, time_ms, cards=cards)

    async def _reload(self, exclude: Member | None = None) -> bool:
        """Load the attempt, or close its sockets and return False if it has been deleted.

        An attempt is deleted with its player's account, or by a purge.
        """
        try:
            await self._load(exclude)
        except Attempt.DoesNotExist:
            for member in tuple(self.members):
                await member.close_with(FORBIDDEN)
            return False
        return True

    async def _load(self, exclude: Member | None = None) -> None:
        before = self._attempt.summary if self._loaded else None
        self._attempt, self._history = await query(_load_attempt, self.attempt_id)
        self._loaded = True
        if before and before != self._attempt.summary:
            seq = self._attempt.seq
            by_action = seq > before.seq and self._attempt.status != engine.Status.EXPIRED
            self._last_action = self._history.entry(seq)[0] if by_action else None
            await self._broadcast_state(exclude)
            # The process that ended the attempt may have died before publishing that.
            if not self._attempt.is_playing:
                action_log.publish_end(self._attempt)

    async def _broadcast_state(self, exclude: Member | None = None) -> None:
        # The frames with and without the cards are each encoded at most once.
        frames: dict[bool, str] = {}
        for count, member in enumerate(tuple(self.members), start=1):
            if member is not exclude:
                cards = member.sees_cards
                if cards not in frames:
                    frames[cards] = self.state_frame(cards=cards, with_action=True)
                await member.send_update(frames[cards])
            if count % _BROADCAST_BATCH_SIZE == 0:
                # Yield, so that a game with many watchers does not delay other games.
                await asyncio.sleep(0)


def _check_action_limit(attempt: Attempt, action: Action) -> None:
    limit = limits.ACTIONS_AN_ATTEMPT
    if limits.is_reached(attempt.seq, limit) and action is not engine.Command.RESIGN:
        limits.log_refusal("actions_an_attempt", attempt.player_id)
        reason = f"A game has at most {limit} actions. It can only be resigned now."
        raise RejectedError(Code.ILLEGAL, reason, attempt.seq + 1, limit=limit)


@prepared
def _with_id(attempt_id: str) -> QuerySet[Attempt]:
    return Attempt.objects.filter(pk=attempt_id)


def _load_attempt(attempt_id: str) -> tuple[Attempt, History]:
    if (attempt := _with_id.first(attempt_id)) is None:
        raise Attempt.DoesNotExist
    return _with_history(attempt)


def _without_relations(attempt: Attempt) -> Attempt:
    """Return a copy that does not keep the attempt's player and challenge in memory."""
    bare = copy(attempt)
    bare._state.fields_cache = {}
    return bare


def _with_history(attempt: Attempt) -> tuple[Attempt, History]:
    attempt.follow_this_machines_clock()
    history = History(attempt.opening_position())
    for action, time_ms in action_log.read(attempt):
        history.append(action, time_ms, history.position.apply(action))
    return attempt, history
