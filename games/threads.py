"""Running blocking code for the event loop, on a fixed number of threads and never for ever."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from django import db

T = TypeVar("T")


class Pool:
    def __init__(self, name: str, size: int, *, patience: float) -> None:
        self._patience = patience
        self._size = size
        self._threads = ThreadPoolExecutor(size, thread_name_prefix=name)
        self._lines: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, function: Callable[[], T], address: str = "") -> T:
        """Raises `OperationalError` when patience ends. Work that had begun may still finish.

        Each address waits in a line of its own, so its backlog does not stand before the others.
        """
        try:
            async with asyncio.timeout(self._patience), self._line_of(address):
                return await asyncio.get_running_loop().run_in_executor(self._threads, function)
        except TimeoutError:
            raise db.OperationalError(f"no answer in {self._patience} s") from None

    async def hold_back(self, address: str, seconds: float) -> None:
        """Take one of the address's places for a while, without using a thread."""
        async with self._line_of(address):
            await asyncio.sleep(seconds)

    def _line_of(self, address: str) -> asyncio.Semaphore:
        return self._lines.setdefault(address, asyncio.Semaphore(self._size))
