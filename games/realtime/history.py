"""An attempt's action log, held in memory."""

from array import array
from bisect import bisect_right
from functools import cache

from games.engine import Action, Position

_CHECKPOINT_INTERVAL = 32


class History:
    """An attempt's actions, with checkpoints from which any position is quickly replayed."""

    __slots__ = ("_actions", "_checkpoints", "_times", "position")

    def __init__(self, opening: Position) -> None:
        self.position = opening
        self._checkpoints = [opening]
        self._actions: list[Action] = []
        self._times = array("q")

    def append(self, action: Action, time_ms: int, position: Position) -> None:
        self.position = position
        self._actions.append(_intern(action))
        self._times.append(time_ms)
        if position.seq % _CHECKPOINT_INTERVAL == 0:
            self._checkpoints.append(position)

    def entry(self, seq: int) -> tuple[Action, int]:
        """Return the action with this seq, and the attempt's clock when it was accepted."""
        return self._actions[seq - 1], self._times[seq - 1]

    def seq_at(self, time_ms: int) -> int:
        """Return how many actions had been accepted by this time on the attempt's clock."""
        return bisect_right(self._times, time_ms)

    def position_after(self, seq: int) -> Position:
        start = self._checkpoints[seq // _CHECKPOINT_INTERVAL]
        return start.replay(self._actions[start.seq : seq])


@cache
def _intern(action: Action) -> Action:
    """Share one object among equal actions, since more objects mean longer garbage collections."""
    return action
