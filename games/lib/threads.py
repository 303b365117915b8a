"""Running blocking code for the event loop, on a fixed number of threads and never for ever."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from django.db import OperationalError

from . import database

T = TypeVar("T")

_QUEUE_SECONDS = 55
"""A rush is waited out, for about as long as a proxy or a browser would wait."""
_QUEUE_SECONDS_IN_AN_OUTAGE = 3


class Pool:
    def __init__(self, name: str, size: int, *, timeout_seconds: float) -> None:
        self._timeout_seconds = timeout_seconds
        self._size = size
        self._threads = ThreadPoolExecutor(size, thread_name_prefix=name)
        self._places = asyncio.Semaphore(size)
        self._lines: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, function: Callable[[], T], address: str = "") -> T:
        """Raises `OperationalError` on a timeout. Work that had begun may still finish.

        Each address waits in a line of its own, so its backlog does not stand before the others.
        """
        began = time.monotonic()
        try:
            async with asyncio.timeout(_QUEUE_SECONDS) as limit, self._line(address), self._places:
                limit.reschedule(None)
                waited = time.monotonic() - began
                if waited > _QUEUE_SECONDS_IN_AN_OUTAGE and database.has_failed_since(began):
                    raise TimeoutError  # Or each in the queue would take its turn at failing.
                return await self._run_now(function)
        except TimeoutError:
            raise OperationalError(f"no turn in {time.monotonic() - began:.0f} s") from None

    async def _run_now(self, function: Callable[[], T]) -> T:
        try:
            async with asyncio.timeout(self._timeout_seconds):
                return await asyncio.get_running_loop().run_in_executor(self._threads, function)
        except TimeoutError:
            error = OperationalError(f"no answer in {self._timeout_seconds} s")
            database.log_outage(error)
            raise error from None

    async def hold_back(self, address: str, seconds: float) -> None:
        """Take one of the address's places for a while, without using a thread."""
        async with self._line(address):
            await asyncio.sleep(seconds)

    def _line(self, address: str) -> asyncio.Semaphore:
        return self._lines.setdefault(address, asyncio.Semaphore(self._size))
