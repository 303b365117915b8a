"""An attempt that has sockets open on it: its state in memory, and who is told of changes."""

import asyncio
from datetime import datetime
from typing import NamedTuple, Protocol

from django import db
from django.utils import timezone

from games import engine
from games.engine import Action
from games.lib import events, limits
from games.lib.bus import bus
from games.models import Attempt, Summary
from games.play import action_log, endings
from games.play.states import State, build_state

from .database import query
from .history import History
from .protocol import FORBIDDEN, Code, RejectedError, frame
from .writer import Writer

_MEMBERS_A_TURN = 100


class Mark(NamedTuple):
    """Enough of an attempt to tell whether a copy of it is out of date."""

    seq: int
    status: str
    deadline: datetime | None

    @classmethod
    def of(cls, attempt: Attempt) -> "Mark":
        return cls(attempt.seq, attempt.status, attempt.deadline)


def marks_of(attempt_ids: list[str]) -> dict[str, Mark]:
    rows = Attempt.objects.filter(pk__in=attempt_ids).values_list("pk", *Mark._fields)
    return {key: Mark(*mark) for key, *mark in rows}


class Member(Protocol):
    sees_cards: bool

    async def answer(self, text: str) -> None:
        """Send a frame that must arrive."""

    async def offer(self, text: str) -> None:
        """Send a frame, unless the client is behind."""

    async def dismiss(self, code: int) -> None: ...


class Room:
    """Holds only what is stored: a change shows here after its commit, and never before.

    The database stays the judge. If it holds something newer, a write is refused and the room
    reads the attempt again.
    """

    _attempt: Attempt
    _history: History

    def __init__(self, attempt_id: str, writer: Writer) -> None:
        self.attempt_id = attempt_id
        self.members: set[Member] = set()
        self._writer = writer
        self._lock = asyncio.Lock()
        self._loaded = self._is_in_doubt = False
        self._cause: Action | None = None

    @property
    def may_be_behind(self) -> bool:
        """Whether an action can have been stored that this room has yet to hear of."""
        return self._is_in_doubt or bus() is not None

    @property
    def summary(self) -> Summary:
        return self._attempt.summary

    @property
    def history(self) -> History:
        return self._history

    async def open(self, stored: Mark | None = None) -> None:
        """Read the attempt, unless the room has it and `stored` is no news."""
        if not self._loaded or (stored and self._is_behind(stored)):
            async with self._lock:
                if not self._loaded or (stored and self._is_behind(stored)):
                    await self._load()

    async def refresh(self) -> None:
        async with self._lock:
            await self._reload()

    async def catch_up(self, stored: Mark | None, besides: Member | None = None) -> None:
        """Read the attempt again if it has moved on to this mark, or with None is gone."""
        if stored is None or self._is_behind(stored):
            async with self._lock:  # A move of our own may have been on its way back.
                if stored is None or self._is_behind(stored):
                    await self._reload(besides)

    async def follow(self, news: events.Moved) -> None:
        """Take in an action that another process has stored."""
        async with self._lock:
            if not self._loaded or news.seq <= self._attempt.seq:
                return
            action = engine.parse_action(news.action)
            try:
                position = self._judge(news.seq, action)
            except RejectedError:  # One before it was missed.
                await self._reload()
                return
            self._take(action, position, Summary.of(position, news.time_ms))
            await self._tell_members()

    def state_frame(self, *, cards: bool, with_cause: bool = False) -> str:
        attempt = self._attempt
        state = self._state(attempt.summary, attempt.clock(timezone.now()), cards=cards)
        if cards and with_cause and self._cause:
            return frame("state", **state, action=str(self._cause))
        return frame("state", **state)

    async def act(self, sender: Member, seq: int, action: Action, received: datetime) -> None:
        """Store an action, answer its sender and tell the others, or raise `RejectedError`."""
        async with self._lock:
            if seq > self._attempt.seq + 1 and self.may_be_behind:
                stored = (await query(marks_of, [self.attempt_id])).get(self.attempt_id)
                if stored and self._is_behind(stored):
                    await self._reload()
            while seq > self._attempt.seq:
                if self._attempt.is_overdue(received):
                    await query(endings.expire_overdue, Attempt.objects.filter(pk=self.attempt_id))
                elif await self._advance(sender, seq, action, received):
                    return
                if not await self._reload():
                    return
            await sender.answer(self._accept_again(seq, action))

    async def _advance(self, sender: Member, seq: int, action: Action, received: datetime) -> bool:
        attempt = self._attempt
        position = self._judge(seq, action)
        _check_length(attempt, action)
        summary = Summary.of(position, attempt.clock(received))
        try:
            if not await self._writer.store(action_log.Step(self.attempt_id, action, summary)):
                return False
        except db.Error:
            self._is_in_doubt = True
            raise

        self._take(action, position, summary)
        events.tell_peers(events.Moved(self.attempt_id, seq, str(action), summary.time_ms))
        if not attempt.is_playing:
            action_log.announce_end(attempt)
        await sender.answer(frame("accepted", **self._state(summary, summary.time_ms)))
        await self._tell_members(besides=sender)
        return True

    def _take(self, action: Action, position: engine.Position, summary: Summary) -> None:
        self._attempt.summary = summary
        self._history.append(action, summary.time_ms, position)
        self._cause = action
        self._is_in_doubt = False

    def _is_behind(self, stored: Mark) -> bool:
        own = Mark.of(self._attempt)
        return self._attempt.is_playing and stored.seq >= own.seq and stored != own

    def _judge(self, seq: int, action: Action) -> engine.Position:
        if not self._attempt.is_playing:
            raise RejectedError(Code.FINISHED, "This game is over.", seq)
        if seq != self._attempt.seq + 1:
            raise RejectedError(Code.STALE, f"The next seq is {self._attempt.seq + 1}.", seq)
        try:
            return self._history.position.apply(action)
        except engine.IllegalActionError as error:
            raise RejectedError(Code.ILLEGAL, str(error), seq) from None

    def _accept_again(self, seq: int, action: Action) -> str:
        logged, time_ms = self._history.entry(seq)
        if action != logged:
            raise RejectedError(Code.STALE, f"Another action already has seq {seq}.", seq)
        summary = Summary.of(self._history.position_after(seq), time_ms)
        return frame("accepted", **self._state(summary, time_ms))

    def _state(self, summary: Summary, time_ms: int, *, cards: bool = True) -> State:
        return build_state(self._history.position.game, summary, time_ms, cards=cards)

    async def _reload(self, besides: Member | None = None) -> bool:
        """Whether the attempt is still there. It goes with its player's account, or when purged."""
        try:
            await self._load(besides)
        except Attempt.DoesNotExist:
            for member in tuple(self.members):
                await member.dismiss(FORBIDDEN)
            return False
        return True

    async def _load(self, besides: Member | None = None) -> None:
        before = self._attempt.summary if self._loaded else None
        self._attempt, self._history = await query(_read, self.attempt_id)
        self._loaded = True
        if before and before != self._attempt.summary:
            seq = self._attempt.seq
            by_action = seq > before.seq and self._attempt.status != engine.Status.EXPIRED
            self._cause = self._history.entry(seq)[0] if by_action else None
            await self._tell_members(besides)
            if not self._attempt.is_playing:  # Whoever ended it may have died before saying so.
                action_log.announce_end(self._attempt)

    async def _tell_members(self, besides: Member | None = None) -> None:
        frames: dict[bool, str] = {}  # Each of the two versions is encoded at most once.
        for count, member in enumerate(tuple(self.members), start=1):
            if member is not besides:
                cards = member.sees_cards
                if cards not in frames:
                    frames[cards] = self.state_frame(cards=cards, with_cause=True)
                await member.offer(frames[cards])
            if count % _MEMBERS_A_TURN == 0:
                await asyncio.sleep(0)  # A crowd at one game does not hold up the others.


def _check_length(attempt: Attempt, action: Action) -> None:
    most = limits.ACTIONS_AN_ATTEMPT
    if limits.is_reached(attempt.seq, most) and action is not engine.Command.RESIGN:
        limits.log_refusal("actions_an_attempt", attempt.player_id)
        reason = f"A game has at most {most} actions. It can only be resigned now."
        raise RejectedError(Code.ILLEGAL, reason, attempt.seq + 1, limit=most)


def _read(attempt_id: str) -> tuple[Attempt, History]:
    attempt = Attempt.objects.get(pk=attempt_id)
    history = History(attempt.opening_position())
    for action, time_ms in action_log.read(attempt):
        history.append(action, time_ms, history.position.apply(action))
    return attempt, history
