"""The limits on open sockets. Past one, entering a seat raises `BusyError`."""

import resource
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from games.lib import limits
from games.lib.errors import BusyError

from .hub import hub

_SPARE_FILES = 200
_taken = 0


@contextmanager
def at_address(address: str) -> Iterator[None]:
    """Every socket needs one of these, which is also one of this process's."""
    global _taken
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if _taken >= min(limits.SOCKETS_A_PROCESS, files - _SPARE_FILES):
        limits.log_refusal("sockets_a_process", address)
        raise BusyError("too_many", "Too many sockets: this server is full.")
    with _seat("address", address, limits.SOCKETS_AN_ADDRESS, "sockets_an_address"):
        _taken += 1
        try:
            yield
        finally:
            _taken -= 1


def of_player(player_id: int) -> AbstractContextManager[None]:
    return _seat("player", player_id, limits.SOCKETS_A_PLAYER, "sockets_a_player")


def _seat(kind: str, key: object, limit: int, name: str) -> AbstractContextManager[None]:
    if limits.is_reached(hub.socket_counts.count(f"{kind} {key}"), limit):
        limits.log_refusal(name, key)
        raise BusyError("too_many", f"Too many sockets: one {kind} may hold {limit}.")
    return hub.counting(f"{kind} {key}")
