"""The periodic comparison of rooms, signed-in sockets and watchers with the database.

Events are fast, but one is lost if a process dies between committing and publishing, if Redis is
down, or if a command runs without Redis. These checks are slow, but they miss nothing.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import Protocol, TypeVar

from games.models import Challenge, Phase
from games.players import credentials
from games.players.credentials import Credential

from .database import query
from .room import Room, stored_versions

T = TypeVar("T")

_BATCH_SIZE = 250
_PAUSE_SECONDS = 0.25


class SignedInSocket(Protocol):
    credential: Credential

    async def recheck_access(self) -> None: ...


class Watcher(Protocol):
    secret_in: tuple[int, Phase] | None

    async def recheck_access(self) -> None: ...


async def check_rooms(rooms: Iterable[Room]) -> None:
    async for batch in _batches([room for room in rooms if room.members]):
        stored = await query(stored_versions, [room.attempt_id for room in batch])
        for room in batch:
            await room.refresh_if_stale(stored.get(room.attempt_id))


async def check_sign_ins(sockets: Iterable[SignedInSocket]) -> None:
    async for batch in _batches(list(sockets)):
        lapsed = await query(credentials.lapsed, [socket.credential for socket in batch])
        for socket in batch:
            if socket.credential in lapsed:
                await socket.recheck_access()


async def check_phases(watchers: Iterable[Watcher]) -> None:
    """Watchers may see more once a challenge is closed or final. No event announces either."""
    waiting = {each: each.secret_in for each in watchers if each.secret_in}
    if not waiting:
        return
    current = await query(_phases_of, {key for key, _ in waiting.values()})
    async for batch in _batches([each for each, seen in waiting.items() if seen not in current]):
        for watcher in batch:
            await watcher.recheck_access()


def _phases_of(challenge_ids: set[int]) -> set[tuple[int, Phase]]:
    return {(each.pk, each.phase) for each in Challenge.objects.filter(pk__in=challenge_ids)}


async def _batches(items: list[T]) -> AsyncIterator[list[T]]:
    for start in range(0, len(items), _BATCH_SIZE):
        yield items[start : start + _BATCH_SIZE]
        await asyncio.sleep(_PAUSE_SECONDS)
