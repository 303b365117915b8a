from array import array
from bisect import bisect_right
from functools import cache

from games.engine import Action, Position

_STRIDE = 32


class History:
    """An attempt's log in memory. It keeps a few positions, from which any other is near."""

    __slots__ = ("_actions", "_checkpoints", "_times", "position")

    def __init__(self, opening: Position) -> None:
        self.position = opening
        self._checkpoints = [opening]
        self._actions: list[Action] = []
        self._times = array("q")

    def append(self, action: Action, time_ms: int, position: Position) -> None:
        self.position = position
        self._actions.append(_shared(action))
        self._times.append(time_ms)
        if position.seq % _STRIDE == 0:
            self._checkpoints.append(position)

    def entry(self, seq: int) -> tuple[Action, int]:
        """The action with this number, and the clock when it was accepted."""
        return self._actions[seq - 1], self._times[seq - 1]

    def seq_at(self, time_ms: int) -> int:
        """How many actions had been accepted when the clock showed this."""
        return bisect_right(self._times, time_ms)

    def position_after(self, seq: int) -> Position:
        start = self._checkpoints[seq // _STRIDE]
        return start.replay(self._actions[start.seq : seq])


@cache
def _shared(action: Action) -> Action:
    """One object for each legal move. The collector's pauses grow with their number."""
    return action
