"""A fixed-size thread pool, with timeouts, on which the event loop runs blocking code."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from . import database
from .priority import priority

T = TypeVar("T")

_MAX_QUEUE_SECONDS = 55
"""Under load, a call waits for a thread about as long as a proxy or a browser would wait."""
_MAX_QUEUE_SECONDS_IN_OUTAGE = 3


class Pool:
    def __init__(
        self, name: str, size: int, *, timeout_seconds: float, gives_way: bool = True
    ) -> None:
        """Unless `gives_way` is false, each call waits for its turn in `lib.priority`."""
        self._name = name
        self._gives_way = gives_way
        self._timed_out_at = -math.inf
        self._timeout_seconds = timeout_seconds
        self._size = size
        self._threads = ThreadPoolExecutor(size, thread_name_prefix=name)
        self._slots = asyncio.Semaphore(size)
        self._slots_by_address: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, function: Callable[[], T], address: str = "") -> T:
        """Run a function on one of the pool's threads.

        Each client address has its own queue, so one address's backlog does not delay the others. A
        timeout raises `TooSlowError`, and a function that had already started may still finish.
        """
        started = time.monotonic()
        try:
            async with (
                asyncio.timeout(_MAX_QUEUE_SECONDS) as limit,
                self._slots_for(address),
                self._slots,
            ):
                limit.reschedule(None)
                waited = time.monotonic() - started
                is_stuck = self._timed_out_at > started or database.has_failed_since(started)
                if is_stuck and waited > _MAX_QUEUE_SECONDS_IN_OUTAGE:
                    # Fail now, or every queued call would wait out the same timeout in turn.
                    raise TimeoutError
                if self._gives_way:
                    return await priority().start_in_turn(lambda: self._run_now(function))
                return await self._run_now(function)
        except TimeoutError:
            waited = time.monotonic() - started
            raise database.TooSlowError(f"{self._name} had no turn in {waited:.0f} s") from None

    async def _run_now(self, function: Callable[[], T]) -> T:
        try:
            async with asyncio.timeout(self._timeout_seconds):
                return await asyncio.get_running_loop().run_in_executor(self._threads, function)
        except TimeoutError:
            self._timed_out_at = time.monotonic()
            message = f"{self._name} had no answer in {self._timeout_seconds} s"
            raise database.TooSlowError(message) from None

    async def hold_back(self, address: str, seconds: float) -> None:
        """Slow an address down by occupying one of its slots for a while. This uses no thread."""
        async with self._slots_for(address):
            await asyncio.sleep(seconds)

    def _slots_for(self, address: str) -> asyncio.Semaphore:
        return self._slots_by_address.setdefault(address, asyncio.Semaphore(self._size))
