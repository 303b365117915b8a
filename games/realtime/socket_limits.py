"""The limits on open sockets. Taking a slot beyond a limit raises `BusyError`."""

import resource
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from games.lib import limits
from games.lib.errors import BusyError

from .hub import hub

_RESERVED_FILES = 200
_open_sockets = 0


@contextmanager
def address_slot(address: limits.Address) -> Iterator[None]:
    """Count a socket against the limits of its address and of this process."""
    global _open_sockets
    max_files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if _open_sockets >= min(limits.SOCKETS_A_PROCESS, max_files - _RESERVED_FILES):
        limits.log_refusal("sockets_a_process", address)
        raise BusyError("too_many", "Too many sockets: this server is full.")
    most = limits.SOCKETS_AN_ADDRESS * limits.factor_for(address)
    with _slot("address", address, most, "sockets_an_address"):
        _open_sockets += 1
        try:
            yield
        finally:
            _open_sockets -= 1


def player_slot(player_id: int) -> AbstractContextManager[None]:
    return _slot("player", player_id, limits.SOCKETS_A_PLAYER, "sockets_a_player")


def _slot(kind: str, key: object, limit: int, name: str) -> AbstractContextManager[None]:
    if limits.is_reached(hub.socket_counts.count(f"{kind} {key}"), limit):
        limits.log_refusal(name, key)
        raise BusyError("too_many", f"Too many sockets: one {kind} may hold {limit}.")
    return hub.counting(f"{kind} {key}")
