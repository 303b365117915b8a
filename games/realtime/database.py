from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import close_old_connections

from games.threads import Pool

P = ParamSpec("P")
T = TypeVar("T")

_pool = Pool("socket-query", 2, patience=8)


async def query(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Run ORM code on a pool thread. On Channels' one shared thread it would stall every socket."""
    return await query_for("", partial(function, *args, **kwargs))


async def query_for(address: str, function: Callable[[], T]) -> T:
    """The same, for work that a client can ask for at will."""

    def run() -> T:
        close_old_connections()
        return function()

    return await _pool.run(run, address)
