"""Site-wide counts of open sockets, for each game, each player and each address."""

import time

from games.lib import events
from games.lib.bus import PROCESS_ID

_PEER_TIMEOUT_SECONDS = 10


class SocketCounts:
    """Each process tells the others when its own counts change, and sends them all if asked.

    A silent process's counts are dropped.
    """

    def __init__(self) -> None:
        self._own: dict[str, int] = {}
        self._peers: dict[str, dict[str, int]] = {}
        self._last_seen: dict[str, float] = {}
        self._are_all_wanted = True

    def count(self, key: str) -> int:
        """Return the total over all processes. This may be called from any thread."""
        return sum(counts.get(key, 0) for counts in (self._own, *self._peers.values()))

    def peers_with(self, key: str) -> list[str]:
        """Return the ids of the other processes that count a socket under this key."""
        return [process for process, counts in self._peers.items() if key in counts]

    def change(self, key: str, by: int) -> None:
        changed = {key: self._own.get(key, 0) + by}
        _update(self._own, changed)
        events.send_to_peers(events.Counted(PROCESS_ID, changed, is_complete=False))

    def receive(self, event: events.Counted) -> set[str]:
        """Record another process's counts, and return the keys whose counts changed."""
        self._last_seen[event.process] = time.monotonic()
        if event.process not in self._peers and not event.is_complete:
            events.send_to_peers(events.CountsWanted(), event.process)
        known = self._peers.setdefault(event.process, {})
        if not event.is_complete:
            _update(known, event.counts)
            return set(event.counts)
        self._peers[event.process] = event.counts
        return {key for key, _ in known.items() ^ event.counts.items()}

    def send_all(self) -> None:
        """Send every count with the next heartbeat, however many processes have asked by then."""
        self._are_all_wanted = True

    def heartbeat(self) -> set[str]:
        """Show that this process is alive, and drop silent peers. Returns the keys that changed."""
        is_complete, self._are_all_wanted = self._are_all_wanted, False
        counts = {**self._own} if is_complete else {}
        events.send_to_peers(events.Counted(PROCESS_ID, counts, is_complete))
        changed: set[str] = set()
        for process, last_seen in [*self._last_seen.items()]:
            if time.monotonic() - last_seen > _PEER_TIMEOUT_SECONDS:
                del self._last_seen[process]
                changed.update(self._peers.pop(process))
        return changed


def _update(counts: dict[str, int], changed: dict[str, int]) -> None:
    for key, count in changed.items():
        if count:
            counts[key] = count
        else:
            counts.pop(key, None)
