"""Group commit: all the moves that arrive during one commit share the next."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from games.operations import action_log
from games.operations.action_log import Step

logger = logging.getLogger(__name__)


class Writer:
    def __init__(self) -> None:
        # One thread, so one connection that stays open, and no writers competing for the lock.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="move-writer")
        self._waiting: list[tuple[Step, asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None

    def store(self, step: Step) -> asyncio.Future[bool]:
        """Resolves once the step is durable, or to False if its attempt has moved on."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((step, stored))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return stored

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                outcomes = await loop.run_in_executor(self._thread, _commit, [s for s, _ in batch])
            except Exception as error:
                logger.error("Could not store %d actions: %r", len(batch), error)
                for _, stored in batch:
                    if not stored.done():
                        stored.set_exception(error)
            else:
                for (_, stored), outcome in zip(batch, outcomes, strict=True):
                    if not stored.done():
                        stored.set_result(outcome)


def _commit(steps: list[Step]) -> list[bool]:
    try:
        return action_log.store(steps)
    except Exception:
        connection.close()  # It may be dead. The next batch opens another.
        raise
