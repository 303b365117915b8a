"""Letting moves go before pages, in a process whose threads all share the GIL.

A game's clock runs while its move waits, and a page can wait without harm. So work on pages is done
one piece at a time, and no piece begins while a move is being stored.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

_MAX_WAIT_SECONDS = 0.01
"""Pages wait no longer than this for a commit, so they go on under any load of moves."""
_THREAD_TURN_SECONDS = 0.005
"""A thread that takes longer is slow or is waiting for something, so the next may start too."""
_MIN_LOOP_TURN_SECONDS = 0.0002


class _Priority:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._commit: asyncio.Future[None] | None = None
        self._thread_turn = asyncio.Lock()
        self._backlog: deque[Callable[[], None]] = deque()
        self._worker: asyncio.Task[None] | None = None

    @contextmanager
    def storing_moves(self) -> Iterator[None]:
        self._commit = commit = self._loop.create_future()
        try:
            yield
        finally:
            self._commit = None
            commit.set_result(None)

    async def start_in_turn(self, start: Callable[[], Awaitable[T]]) -> T:
        """Start some work on a thread when its turn comes, and return its result."""
        await self._thread_turn.acquire()
        with ExitStack() as turn:
            turn.callback(self._thread_turn.release)
            await self._give_way()
            turn.callback(self._loop.call_later(_THREAD_TURN_SECONDS, turn.close).cancel)
            return await start()

    def call_between_moves(self, callback: Callable[[], None]) -> None:
        """Call this soon. The event loop looks for new moves between one such call and the next."""
        self._backlog.append(callback)
        if self._worker is None or self._worker.done():
            self._worker = self._loop.create_task(self._work_through_backlog())

    async def _work_through_backlog(self) -> None:
        """Each turn lasts half as long as the wait for it, so pages get a third of a busy loop."""
        paused_at = time.monotonic()
        while True:
            await self._give_way()
            now = time.monotonic()
            ends_at = now + max(_MIN_LOOP_TURN_SECONDS, (now - paused_at) / 2)
            while self._backlog and time.monotonic() < ends_at:
                self._backlog.popleft()()
            if not self._backlog:
                return
            paused_at = time.monotonic()
            await asyncio.sleep(0)

    async def _give_way(self) -> None:
        if self._commit:
            await asyncio.wait([self._commit], timeout=_MAX_WAIT_SECONDS)


_of_loop = lru_cache(maxsize=8)(_Priority)


def priority() -> _Priority:
    """Call this only on the event loop."""
    return _of_loop(asyncio.get_running_loop())
