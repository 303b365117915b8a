"""Comparing what is in memory with the database, round and round.

Events are quick but can be lost: a process dies between its commit and its news, Redis is down, or
a command ran without it. This is slow, and misses nothing.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import Protocol, TypeVar

from games.players import credentials
from games.players.credentials import Credential

from .database import query
from .room import Room, marks_of

T = TypeVar("T")

_A_BATCH = 250
_PAUSE_SECONDS = 0.25


class SignedIn(Protocol):
    credential: Credential

    async def recheck(self) -> None: ...


async def check_rooms(rooms: Iterable[Room]) -> None:
    async for batch in _batches([room for room in rooms if room.members]):
        stored = await query(marks_of, [room.attempt_id for room in batch])
        for room in batch:
            await room.catch_up(stored.get(room.attempt_id))


async def check_sign_ins(sockets: Iterable[SignedIn]) -> None:
    async for batch in _batches(list(sockets)):
        lapsed = await query(credentials.lapsed, [socket.credential for socket in batch])
        for socket in batch:
            if socket.credential in lapsed:
                await socket.recheck()


async def _batches(items: list[T]) -> AsyncIterator[list[T]]:
    for start in range(0, len(items), _A_BATCH):
        yield items[start : start + _A_BATCH]
        await asyncio.sleep(_PAUSE_SECONDS)
