"""The limits on message rate. They count in memory, since they are checked for every frame."""

import time
from weakref import WeakValueDictionary

from games.lib import limits

_EXCESS_SECONDS = 0.002
"""How long each frame over the limit keeps an address's flooding sockets unread."""


class _Allowance:
    def __init__(self, rate: limits.Rate) -> None:
        self.name = rate.name
        self._step = rate.seconds / rate.burst
        self._span = rate.seconds
        self._spent_until = 0.0
        self.unread_until = 0.0

    def wait(self, now: float, cost: int) -> float:
        return max(self._spent_until, now) + cost * self._step - self._span - now

    def spend(self, now: float, cost: int) -> None:
        self._spent_until = max(self._spent_until, now) + cost * self._step


_addresses: WeakValueDictionary[str, _Allowance] = WeakValueDictionary()


class MessageRate:
    """One socket's allowance, and its address's."""

    __slots__ = ("_address", "_own", "_shared", "unread_until")

    def __init__(self, address: str) -> None:
        self._address = address
        self._own = _Allowance(limits.MESSAGES_A_SOCKET)
        self._shared = _addresses.setdefault(address, _Allowance(limits.MESSAGES_AN_ADDRESS))
        self.unread_until = 0.0

    def charge(self, cost: int) -> float:
        """Count frames. If that is too many, give the seconds until there would be room."""
        now, own, shared = time.monotonic(), self._own, self._shared
        wait = max(own.wait(now, cost), shared.wait(now, cost))
        if wait <= 1e-6:
            own.spend(now, cost)
            shared.spend(now, cost)
            return 0
        if self.unread_until <= now:  # Once for each pause, and not for each frame.
            name = (own if own.wait(now, cost) == wait else shared).name
            limits.log_refusal(name, self._address)
        shared.unread_until = max(shared.unread_until, now) + cost * _EXCESS_SECONDS
        self.unread_until = shared.unread_until
        return wait
