"""Running the sockets' database queries on a thread pool."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

from django.db import close_old_connections

from games.lib.threads import Pool

P = ParamSpec("P")
T = TypeVar("T")

_pool = Pool("socket-query", 2, timeout_seconds=8)

client_address: ContextVar[str] = ContextVar("caller", default="")
"""The address of the socket that this task serves. The pool queues its queries by address."""


async def query(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Run ORM code on a pool thread. On Channels' one shared thread it would stall every socket."""

    def run() -> T:
        close_old_connections()
        return function(*args, **kwargs)

    return await _pool.run(run, client_address.get())
