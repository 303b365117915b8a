"""Delivering events to the sockets of this process that listen for them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeAlias

from games.lib import database
from games.lib.events import Event, NewsLost

logger = logging.getLogger(__name__)

Handler: TypeAlias = Callable[[], Coroutine[Any, Any, None]]


class Dispatcher:
    """Calls the handlers that listen for each event. Use it only on the event loop."""

    def __init__(self) -> None:
        self._handlers: dict[Hashable, set[Handler]] = {}
        self._pending: dict[Event, bool] = {}
        """The events being delivered, and whether each has happened again since that began."""
        self._tasks: set[asyncio.Task[None]] = set()

    @contextmanager
    def listening(self, event: Hashable, handler: Handler) -> Iterator[None]:
        """Call `handler` whenever this event happens, for as long as the block runs."""
        self._handlers.setdefault(event, set()).add(handler)
        try:
            yield
        finally:
            self._handlers[event].discard(handler)
            if not self._handlers[event]:
                del self._handlers[event]

    def spawn(self, handler: Handler) -> None:
        task = asyncio.create_task(run_logging_errors(handler))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def schedule(self, event: Event) -> None:
        """Deliver an event after its delay.

        Equal events that arrive meanwhile are merged with it.
        """
        if event in self._pending:
            self._pending[event] = True
        elif event in self._handlers or isinstance(event, NewsLost):
            self._pending[event] = True
            self.spawn(partial(self._deliver, event))

    async def _deliver(self, event: Event) -> None:
        try:
            while self._pending[event]:
                await asyncio.sleep(event.delay)
                self._pending[event] = False
                if isinstance(event, NewsLost):
                    await self._call_all_handlers()
                for handler in tuple(self._handlers.get(event, ())):
                    self.spawn(handler)
                    if event.spacing:
                        await asyncio.sleep(event.spacing)
        finally:
            del self._pending[event]

    async def _call_all_handlers(self) -> None:
        """Call every handler after events were lost, one at a time since many read the database.

        Events with a `spacing` make clients fetch pages, so they come last and keep their spacing.
        """
        for event in sorted(self._handlers, key=lambda each: getattr(each, "spacing", 0)):
            if isinstance(event, Event) and event.spacing:
                self.schedule(event)
                continue
            for handler in tuple(self._handlers.get(event, ())):
                await run_logging_errors(handler)


async def run_logging_errors(handler: Handler) -> None:
    try:
        await handler()
    except database.OUTAGES as error:
        database.log_outage(error)
    except Exception:
        logger.exception("Could not deliver an event")
