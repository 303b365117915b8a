"""One race's news, gathered once in each process for all of its sockets there.

Moves come from the racers' rooms, in memory. The rest is read from the database, on news and every
few seconds, which also keeps the lobby's players present and mends any news that was lost.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Protocol
from weakref import WeakValueDictionary

from django.utils import timezone

from games import engine
from games.lib import events
from games.models import Race, Stage
from games.races import lobby
from games.races.state import RaceState

from . import protocol
from .database import query
from .dispatch import logged
from .hub import hub
from .protocol import frame
from .room import Mark, Room

_TICK_SECONDS = 0.25
"""Moves are told in batches, so the cost of a race does not grow with the square of its size."""
_LISTENERS_A_TURN = 100


class Listener(Protocol):
    player_id: int | None

    async def offer(self, text: str) -> None: ...

    async def dismiss(self, code: int) -> None: ...


class Feed:
    def __init__(self, race_id: str) -> None:
        self._race_id = race_id
        self._listeners: set[Listener] = set()
        self._state: RaceState | None = None
        self._rooms: dict[str, Room] = {}
        self._delayed: dict[str, dict[str, Any]] = {}
        """The cards that spectators were last shown, by attempt."""
        self._lock = asyncio.Lock()
        self._news = asyncio.Event()
        self._looked_at = self._tried_at = 0.0
        self._is_running = False

    @contextmanager
    def joined(self, listener: Listener) -> Iterator[None]:
        self._listeners.add(listener)
        if not self._is_running:
            self._is_running = True
            hub.spawn(self._run)
        try:
            yield
        finally:
            self._listeners.discard(listener)
            player_id, state = listener.player_id, self._state
            is_entrant = state and any(each.player_id == player_id for each in state.entrants)
            if player_id and is_entrant and player_id not in self._present():
                hub.spawn(partial(query, lobby.mark_disconnected, self._race_id, player_id))

    def frames_for(self, listener: Listener) -> list[str]:
        """All that a newcomer needs."""
        assert self._state
        frames = [frame("race", **self._state.describe(timezone.now()))]
        if self._delayed and listener.player_id not in self._racers():
            frames.append(frame("cards", racers=[*self._delayed.values()]))
        return frames

    async def look(self) -> None:
        """Read the race, unless a reading began after this call, and tell of any change."""
        asked = time.monotonic()
        async with self._lock:
            if self._looked_at > asked:
                return
            began = self._tried_at = time.monotonic()
            state = await query(_read, self._race_id, self._present())
            await self._follow(state)
            before, self._state, self._looked_at = self._state, state, began
            if before and before.describe(state.at) != state.describe(state.at):
                await self._tell(frame("race", **state.describe(timezone.now())))

    async def _run(self) -> None:
        async def hear() -> None:
            self._news.set()

        try:
            with hub.listening(events.RaceChanged(self._race_id), hear):
                while self._listeners:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._news.wait(), self._pause())
                    await logged(self._step)
        finally:
            self._is_running = False

    async def _step(self) -> None:
        has_news = self._news.is_set()
        self._news.clear()
        if self._state is None:
            return
        async with self._lock:
            has_news |= await self._tell_progress(self._state)
            await self._tell_cards(self._state)
        if has_news or self._is_due(self._state):
            try:
                await self.look()
            except Race.DoesNotExist:
                for listener in tuple(self._listeners):
                    await listener.dismiss(protocol.FORBIDDEN)

    def _pause(self) -> float:
        is_over = self._state and self._state.stage is Stage.OVER
        return lobby.HEARTBEAT.total_seconds() if is_over else _TICK_SECONDS

    def _is_due(self, state: RaceState) -> bool:
        since = time.monotonic() - self._tried_at
        race = state.race
        if race.challenge and state.stage is Stage.OVER:
            may_be_awaited = race.rematch_id and state.at < race.challenge.closes_at + lobby.AWAITED
            return since > (0 if may_be_awaited else 30)
        turn = race.challenge.closes_at if race.challenge else race.starts_at
        is_turning = turn and timezone.now() >= turn and self._tried_at == self._looked_at
        return bool(is_turning) or since >= lobby.HEARTBEAT.total_seconds() - _TICK_SECONDS

    async def _follow(self, state: RaceState) -> None:
        """Hold the rooms of a running race, and take from them any newer summaries."""
        rooms = {}
        for attempt in state.attempts if state.stage is Stage.RUNNING else ():
            room = rooms[attempt.pk] = hub.room(attempt.pk)
            await room.open(Mark.of(attempt))
            attempt.summary = room.summary
        self._rooms = rooms
        self._delayed = {key: shown for key, shown in self._delayed.items() if key in rooms}

    async def _tell_progress(self, state: RaceState) -> bool:
        """Says whether anyone has finished."""
        moved, now = [], timezone.now()
        has_finished = False
        for attempt in state.attempts:
            room = self._rooms.get(attempt.pk)
            if room is None or room.summary == attempt.summary:
                continue
            if room.summary.status == engine.Status.PLAYING:
                attempt.summary = room.summary
                moved.append({"attempt": attempt.pk, "state": state.state_of(attempt, now)})
            else:
                has_finished = True
        if moved:
            await self._tell(frame("progress", racers=moved))
        return has_finished and self._tried_at == self._looked_at

    async def _tell_cards(self, state: RaceState) -> None:
        race = state.race
        if race.spectator_delay is None or race.challenge is None:
            return
        shown_from = race.challenge.opens_at + timedelta(seconds=race.spectator_delay)
        time_ms = _since(shown_from)
        changed = []
        for key, room in self._rooms.items() if time_ms >= 0 else ():
            seq = room.history.seq_at(time_ms)
            if seq != self._delayed.get(key, {}).get("seq"):
                board = engine.format_board(room.history.position_after(seq).board)
                self._delayed[key] = {"attempt": key, "seq": seq, "board": board}
                changed.append(self._delayed[key])
        if changed:
            await self._tell(frame("cards", racers=changed), besides=self._racers())

    async def _tell(self, text: str, besides: frozenset[int] = frozenset()) -> None:
        for count, listener in enumerate(tuple(self._listeners), start=1):
            if listener.player_id not in besides:
                await listener.offer(text)
            if count % _LISTENERS_A_TURN == 0:
                await asyncio.sleep(0)

    def _present(self) -> set[int]:
        return {each.player_id for each in self._listeners if each.player_id}

    def _racers(self) -> frozenset[int]:
        return frozenset(each.player_id for each in (self._state.attempts if self._state else ()))


def _since(moment: datetime) -> int:
    return (timezone.now() - moment) // timedelta(milliseconds=1)


def _read(race_id: str, present: set[int]) -> RaceState:
    return RaceState.look(Race.objects.select_related("challenge").get(pk=race_id), present)


_feeds: WeakValueDictionary[str, Feed] = WeakValueDictionary()


def feed_of(race_id: str) -> Feed:
    feed = _feeds.get(race_id)
    if feed is None:
        feed = _feeds[race_id] = Feed(race_id)
    return feed
