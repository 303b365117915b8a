"""An attempt that has sockets open on it: its state in memory, and who is told of changes."""

import asyncio
from datetime import datetime
from typing import Protocol

from django.utils import timezone

from games import engine
from games.engine import Action
from games.models import Attempt, Summary
from games.operations import action_log, endings
from games.states import State, build_state

from .database import query
from .history import History
from .protocol import FORBIDDEN, Code, RejectedError, frame
from .writer import Writer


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
        self._loaded = False
        self._cause: Action | None = None

    async def open(self) -> None:
        if not self._loaded:
            async with self._lock:
                if not self._loaded:
                    await self._load()

    async def refresh(self) -> None:
        async with self._lock:
            try:
                await self._load()
            except Attempt.DoesNotExist:  # Its player has deleted their account.
                for member in tuple(self.members):
                    await member.dismiss(FORBIDDEN)

    def state_frame(self, *, cards: bool, with_cause: bool = False) -> str:
        attempt = self._attempt
        state = self._state(attempt.summary, attempt.clock(timezone.now()), cards=cards)
        if cards and with_cause and self._cause:
            return frame("state", **state, action=str(self._cause))
        return frame("state", **state)

    async def act(self, sender: Member, seq: int, action: Action, received: datetime) -> None:
        """Store an action, answer its sender and tell the others, or raise `RejectedError`."""
        async with self._lock:
            while seq > self._attempt.seq:
                if self._attempt.is_overdue(received):
                    await query(endings.expire_overdue, Attempt.objects.filter(pk=self.attempt_id))
                elif await self._advance(sender, seq, action, received):
                    return
                await self._load()
            await sender.answer(self._accept_again(seq, action))

    async def _advance(self, sender: Member, seq: int, action: Action, received: datetime) -> bool:
        attempt = self._attempt
        position = self._judge(seq, action)
        summary = Summary.of(position, attempt.clock(received))
        if not await self._writer.store(action_log.Step(self.attempt_id, action, summary)):
            return False

        attempt.summary = summary
        self._history.append(action, summary.time_ms, position)
        self._cause = action
        await sender.answer(frame("accepted", **self._state(summary, summary.time_ms)))
        await self._tell_members(besides=sender)
        if not attempt.is_playing:
            action_log.announce_end(attempt)
        return True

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

    async def _load(self) -> None:
        before = self._attempt.summary if self._loaded else None
        self._attempt, self._history = await query(_read, self.attempt_id)
        self._loaded = True
        if before and before != self._attempt.summary:
            seq = self._attempt.seq
            by_action = seq > before.seq and self._attempt.status != engine.Status.EXPIRED
            self._cause = self._history.entry(seq)[0] if by_action else None
            await self._tell_members()

    async def _tell_members(self, besides: Member | None = None) -> None:
        frames: dict[bool, str] = {}  # Each of the two versions is encoded at most once.
        for member in tuple(self.members):
            if member is not besides:
                cards = member.sees_cards
                if cards not in frames:
                    frames[cards] = self.state_frame(cards=cards, with_cause=True)
                await member.offer(frames[cards])


def _read(attempt_id: str) -> tuple[Attempt, History]:
    attempt = Attempt.objects.get(pk=attempt_id)
    history = History(attempt.opening_position())
    for action, time_ms in action_log.read(attempt):
        history.append(action, time_ms, history.position.apply(action))
    return attempt, history
