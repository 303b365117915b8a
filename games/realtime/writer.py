"""Storing actions by group commit: all that arrive during one commit share the next one."""

import asyncio
import logging
from functools import partial

from django.db import OperationalError, connection

from games.lib import database, metrics
from games.lib.priority import priority
from games.lib.threads import Pool
from games.monitoring import health
from games.play import action_log
from games.play.action_log import Step

logger = logging.getLogger(__name__)

# A commit costs about the same for one move as for many. So the larger the last batch was, the
# longer the writer pauses to let the next batch fill.
_PAUSE_SECONDS_PER_MOVE = 0.0005
_MAX_PAUSE_SECONDS = 0.012


class Writer:
    def __init__(self) -> None:
        # A single thread keeps one connection open, and no writers compete for the database's lock.
        self._thread = Pool("move-writer", 1, timeout_seconds=6, gives_way=False)
        self._waiting: list[tuple[Step, asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None

    def store(self, step: Step) -> asyncio.Future[bool]:
        """Return a future that is True once the step is durable, or False if the step is stale.

        If the future raises, the step may still have been stored: a commit's reply can be lost.
        """
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((step, stored))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return stored

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                with metrics.COMMITS.time(), priority().storing_moves():
                    outcomes = await self._thread.run(partial(_commit, [s for s, _ in batch]))
            except Exception as error:
                # The steps queued behind this batch fail too, or they would wait for another
                # timeout.
                batch, self._waiting = batch + self._waiting, []
                if isinstance(error, database.OUTAGES):
                    # A commit waits for nothing else, so even a timeout is the database's fault.
                    database.log_outage(OperationalError(str(error)))
                else:
                    logger.exception("Could not store %d actions", len(batch))
                health.record_failed_write()
                for _, stored in batch:
                    if not stored.done():
                        stored.set_exception(OperationalError(str(error)))
            else:
                database.log_recovery()
                metrics.ACTIONS.inc(sum(outcomes))
                for (_, stored), outcome in zip(batch, outcomes, strict=True):
                    if not stored.done():
                        stored.set_result(outcome)
                pause = _PAUSE_SECONDS_PER_MOVE * (len(batch) - 1)
                await asyncio.sleep(min(pause, _MAX_PAUSE_SECONDS))


def _commit(steps: list[Step]) -> list[bool]:
    try:
        if connection.connection is None and database.is_postgresql():
            # If this process freezes, PostgreSQL must release its locks before the moves of other
            # processes time out waiting for them.
            connection.cursor().execute("SET idle_in_transaction_session_timeout = '3s'")
        return action_log.store(steps)
    except Exception:
        connection.close()  # The connection may be dead. The next batch opens a new one.
        raise
