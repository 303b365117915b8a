"""The feed of a race's updates, which each process computes once for all of that race's sockets.

Moves come from the racers' rooms, in memory. Everything else is loaded from the database, after a
`RaceChanged` event and every few seconds. The periodic load also marks the connected players as
present in the lobby, and makes up for lost events.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Protocol

from django.utils import timezone

from games import engine
from games.lib import events
from games.models import Race, Stage
from games.races import lifecycle, lobby
from games.races.state import RaceState

from . import protocol
from .database import query
from .dispatch import run_logging_errors
from .hub import hub
from .protocol import frame
from .room import Room

_TICK_SECONDS = 0.25
"""Moves are broadcast once a tick, so a race's cost does not grow with the square of its size."""
_SECONDS_A_RACER = 1 / 64
"""A race of over 64 waits this long between updates, or they would fill a room's Wi-Fi."""
_BROADCAST_BATCH_SIZE = 100
"""A broadcast yields to the event loop after this many listeners."""


class Listener(Protocol):
    player_id: int | None

    async def send_update(self, text: str) -> None: ...

    async def close_with(self, code: int) -> None: ...


class Feed:
    def __init__(self, race_id: str) -> None:
        self._race_id = race_id
        self._listeners: set[Listener] = set()
        self._state: RaceState | None = None
        self._rooms: dict[str, Room] = {}
        self._following = ExitStack()
        self._delayed_boards: dict[str, dict[str, Any]] = {}
        """The board that spectators were last shown for each attempt, by the attempt's id."""
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()
        self._refreshed_at = self._refresh_tried_at = 0.0
        self._updated_at = 0.0
        self._has_unsent_change = False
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
            if player_id and is_entrant and player_id not in self._present_player_ids():
                hub.spawn(partial(query, lobby.mark_disconnected, self._race_id, player_id))

    def frames_for(self, listener: Listener) -> list[str]:
        """Return the frames that bring a new listener up to date."""
        assert self._state
        frames = [frame("race", **self._state.describe(timezone.now()))]
        if self._delayed_boards and listener.player_id not in self._racer_ids():
            frames.append(frame("cards", racers=[*self._delayed_boards.values()]))
        return frames

    async def refresh(self) -> None:
        """Load the race and broadcast any change. Concurrent calls share one later load."""
        requested = time.monotonic()
        async with self._lock:
            if self._refreshed_at > requested:
                return
            started = self._refresh_tried_at = time.monotonic()
            state = await query(_load_state, self._race_id, self._present_player_ids())
            await self._open_rooms(state)
            before, self._state, self._refreshed_at = self._state, state, started
            if before and before.describe(state.at) != state.describe(state.at):
                self._has_unsent_change = True
                if before.stage is not state.stage or self._is_update_due(state):
                    await self._broadcast_race(state)

    async def deal(self, event: events.RaceDealt) -> None:
        """Send the racers their cards. All the frames are made first, so that they go together."""
        frames = {
            own["player"]["id"]: frame("deal", attempt=own | event.shared) for own in event.own
        }
        for listener in tuple(self._listeners):
            if text := frames.get(listener.player_id):
                await listener.send_update(text)

    async def _run(self) -> None:
        async def on_race_changed() -> None:
            self._changed.set()

        try:
            with hub.listening(events.RaceChanged(self._race_id), on_race_changed):
                while self._listeners:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._changed.wait(), self._tick_seconds())
                    await run_logging_errors(self._tick)
        finally:
            self._is_running = False
            self._following.close()
            self._rooms = {}

    async def _tick(self) -> None:
        has_changed = self._changed.is_set()
        self._changed.clear()
        if self._state is None:
            return
        async with self._lock:
            if self._has_unsent_change and self._is_update_due(self._state):
                await self._broadcast_race(self._state)
            elif self._is_update_due(self._state):
                has_changed |= await self._broadcast_progress(self._state)
            await self._broadcast_cards(self._state)
        if has_changed or self._is_refresh_due(self._state):
            try:
                await self.refresh()
            except Race.DoesNotExist:
                for listener in tuple(self._listeners):
                    await listener.close_with(protocol.FORBIDDEN)

    def _tick_seconds(self) -> float:
        is_over = self._state and self._state.stage is Stage.OVER
        return lobby.HEARTBEAT.total_seconds() if is_over else _TICK_SECONDS

    def _is_update_due(self, state: RaceState) -> bool:
        size = len(state.entrants) + len(state.attempts)
        is_large = size > lifecycle.MAX_RACERS
        return not is_large or time.monotonic() - self._updated_at >= size * _SECONDS_A_RACER

    def _is_refresh_due(self, state: RaceState) -> bool:
        since = time.monotonic() - self._refresh_tried_at
        race = state.race
        if race.challenge and state.stage is Stage.OVER:
            may_be_awaited = (
                race.rematch_id and state.at < race.challenge.closes_at + lobby.REMATCH_WAIT
            )
            return since > (0 if may_be_awaited else 30)
        next_stage_at = race.challenge.closes_at if race.challenge else race.starts_at
        is_stage_due = (
            next_stage_at
            and timezone.now() >= next_stage_at
            and self._refresh_tried_at == self._refreshed_at
        )
        return bool(is_stage_due) or since >= lobby.HEARTBEAT.total_seconds() - _TICK_SECONDS

    async def _open_rooms(self, state: RaceState) -> None:
        """Keep a running race's rooms open, and copy their summaries, which may be newer."""
        rooms = {}
        for attempt in state.attempts if state.stage is Stage.RUNNING else ():
            key = attempt.pk
            room = self._rooms.get(key) or self._following.enter_context(hub.following(key))
            await room.open(attempt)
            rooms[key], attempt.summary = room, room.summary
        if not (rooms and self._is_running):
            self._following.close()
            rooms = {}
        self._rooms = rooms
        self._delayed_boards = {
            key: shown for key, shown in self._delayed_boards.items() if key in rooms
        }

    async def _broadcast_race(self, state: RaceState) -> None:
        self._has_unsent_change, self._updated_at = False, time.monotonic()
        await self._broadcast(frame("race", **state.describe(timezone.now())))

    async def _broadcast_progress(self, state: RaceState) -> bool:
        """Broadcast any new progress, and return whether a racer's finish calls for a refresh."""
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
            self._updated_at = time.monotonic()
            await self._broadcast(frame("progress", racers=moved))
        return has_finished and self._refresh_tried_at == self._refreshed_at

    async def _broadcast_cards(self, state: RaceState) -> None:
        """Send spectators the racers' boards as they were `spectator_delay` seconds ago."""
        race = state.race
        if race.spectator_delay is None or race.challenge is None:
            return
        shown_from = race.challenge.opens_at + timedelta(seconds=race.spectator_delay)
        time_ms = _ms_since(shown_from)
        changed = []
        for key, room in self._rooms.items() if time_ms >= 0 else ():
            seq = room.history.seq_at(time_ms)
            if seq != self._delayed_boards.get(key, {}).get("seq"):
                board = engine.format_board(room.history.position_after(seq).board)
                self._delayed_boards[key] = {"attempt": key, "seq": seq, "board": board}
                changed.append(self._delayed_boards[key])
        if changed:
            await self._broadcast(frame("cards", racers=changed), exclude=self._racer_ids())

    async def _broadcast(self, text: str, exclude: frozenset[int] = frozenset()) -> None:
        for count, listener in enumerate(tuple(self._listeners), start=1):
            if listener.player_id not in exclude:
                await listener.send_update(text)
            if count % _BROADCAST_BATCH_SIZE == 0:
                await asyncio.sleep(0)

    def _present_player_ids(self) -> set[int]:
        return {each.player_id for each in self._listeners if each.player_id}

    def _racer_ids(self) -> frozenset[int]:
        return frozenset(each.player_id for each in (self._state.attempts if self._state else ()))


def _ms_since(moment: datetime) -> int:
    return (timezone.now() - moment) // timedelta(milliseconds=1)


def _load_state(race_id: str, present: set[int]) -> RaceState:
    return RaceState.refresh(Race.objects.select_related("challenge").get(pk=race_id), present)


def get_feed(race_id: str) -> Feed:
    feed = hub.race_feeds.get(race_id)
    if not isinstance(feed, Feed):
        feed = hub.race_feeds[race_id] = Feed(race_id)
    return feed
