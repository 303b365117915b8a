from games.engine import Action, Position

_STRIDE = 32


class History:
    """An attempt's log in memory. It keeps a few positions, from which any other is near."""

    __slots__ = ("_checkpoints", "_entries", "position")

    def __init__(self, opening: Position) -> None:
        self.position = opening
        self._checkpoints = [opening]
        self._entries: list[tuple[Action, int]] = []

    def append(self, action: Action, time_ms: int, position: Position) -> None:
        self.position = position
        self._entries.append((action, time_ms))
        if position.seq % _STRIDE == 0:
            self._checkpoints.append(position)

    def entry(self, seq: int) -> tuple[Action, int]:
        """The action with this number, and the clock when it was accepted."""
        return self._entries[seq - 1]

    def position_after(self, seq: int) -> Position:
        start = self._checkpoints[seq // _STRIDE]
        return start.replay(action for action, _ in self._entries[start.seq : seq])
