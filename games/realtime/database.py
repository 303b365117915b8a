from collections.abc import Callable
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync

P = ParamSpec("P")
T = TypeVar("T")


async def query(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Run ORM code on a pool thread. On Channels' one shared thread it would stall every socket."""
    result: T = await DatabaseSyncToAsync(function, thread_sensitive=False)(*args, **kwargs)
    return result
