"""The rate limits on socket messages. They count in memory, since every frame is checked."""

import time
from weakref import WeakValueDictionary

from games.lib import limits

_PAUSE_SECONDS_PER_FRAME = 0.002
"""Each frame over the limit stops the reading of its address's flooding sockets for this long."""


class Allowance:
    """A token bucket, stored as the time at which it will be full again."""

    def __init__(self, rate: limits.Rate) -> None:
        self.name = rate.name
        self._seconds_per_frame = rate.seconds / rate.burst
        self._period = rate.seconds
        self._full_at = 0.0
        self.paused_until = 0.0

    def wait(self, now: float, cost: int) -> float:
        return max(self._full_at, now) + cost * self._seconds_per_frame - self._period - now

    def spend(self, now: float, cost: int) -> None:
        self._full_at = max(self._full_at, now) + cost * self._seconds_per_frame


_by_address: WeakValueDictionary[str, Allowance] = WeakValueDictionary()


class MessageRate:
    """One socket's own allowance, and the one that it shares with the others at its address."""

    __slots__ = ("_address", "_own", "_shared", "paused_until")

    def __init__(self, address: str) -> None:
        self._address = address
        self._own = Allowance(limits.MESSAGES_A_SOCKET)
        shared = Allowance(limits.rate_for(limits.MESSAGES_AN_ADDRESS, address))
        self._shared = _by_address.setdefault(address, shared)
        self.paused_until = 0.0

    def charge(self, cost: int) -> float:
        """Count `cost` frames and return 0, or return the seconds until they would be allowed."""
        now, own, shared = time.monotonic(), self._own, self._shared
        wait = max(own.wait(now, cost), shared.wait(now, cost))
        if wait <= 1e-6:
            own.spend(now, cost)
            shared.spend(now, cost)
            return 0
        if self.paused_until <= now:  # Log once for each pause, and not for each frame.
            name = (own if own.wait(now, cost) == wait else shared).name
            limits.log_refusal(name, self._address)
        shared.paused_until = max(shared.paused_until, now) + cost * _PAUSE_SECONDS_PER_FRAME
        self.paused_until = shared.paused_until
        return wait
