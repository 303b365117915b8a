"""How many sockets the whole site holds: for each watched game, each player and each address."""

import time

from games.lib import events
from games.lib.bus import PROCESS

_SILENCE_SECONDS = 10


class SocketCounts:
    """Each process tells the others its own counts. Those of one that falls silent are dropped."""

    def __init__(self) -> None:
        self._own: dict[str, int] = {}
        self._peers: dict[str, dict[str, int]] = {}
        self._heard_at: dict[str, float] = {}

    def count(self, key: str) -> int:
        """This may be called from any thread."""
        return sum(counts.get(key, 0) for counts in (self._own, *self._peers.values()))

    def change(self, key: str, by: int) -> None:
        changed = {key: self._own.get(key, 0) + by}
        _update(self._own, changed)
        events.tell_peers(events.Counted(PROCESS, changed, is_whole=False))

    def hear(self, news: events.Counted) -> set[str]:
        """Take in another process's counts, and give the keys that have changed."""
        self._heard_at[news.process] = time.monotonic()
        known = self._peers.setdefault(news.process, {})
        if not news.is_whole:
            _update(known, news.counts)
            return set(news.counts)
        self._peers[news.process] = news.counts
        return {key for key, _ in known.items() ^ news.counts.items()}

    def beat(self) -> set[str]:
        """Tell the others everything, which mends any loss. Gives the keys that have changed."""
        events.tell_peers(events.Counted(PROCESS, {**self._own}, is_whole=True))
        changed: set[str] = set()
        for process, heard_at in [*self._heard_at.items()]:
            if time.monotonic() - heard_at > _SILENCE_SECONDS:
                del self._heard_at[process]
                changed.update(self._peers.pop(process))
        return changed


def _update(counts: dict[str, int], changed: dict[str, int]) -> None:
    for key, count in changed.items():
        if count:
            counts[key] = count
        else:
            counts.pop(key, None)
