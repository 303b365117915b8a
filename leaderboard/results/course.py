"""A small picture of how a game went. It shows no card, place or move."""

from dataclasses import dataclass
from enum import Enum
from itertools import accumulate, pairwise

from games.engine import Command, Position
from games.models import Attempt
from games.play import action_log

COLUMNS, ROWS = 10, 5
_EMPTY = "⬜"
_SLOW = 1.2
"""A part is slow if its actions took this many times as long as the game's average one."""


class Kind(Enum):
    """What happened in a part of the game. The first that applies gives the part its colour."""

    REDEAL = "🟦"
    UNDO = "🟥"
    SLOW = "🟨"
    STEADY = "🟩"


@dataclass(frozen=True)
class Part:
    """A column of the picture. Its height is the share of the cards in order at its end."""

    kind: Kind
    height: int
    """From 1 to `ROWS`, which only a win reaches."""


def course_of(attempt: Attempt) -> list[Part]:
    """The game in `COLUMNS` parts of equally many actions. A shorter game has a part for each."""
    log = [entry for entry in action_log.read(attempt) if entry[0] is not Command.RESIGN]
    if not log:
        return []
    actions, clocks = [action for action, _ in log], [0, *(time_ms for _, time_ms in log)]
    positions = list(accumulate(actions, Position.apply, initial=attempt.opening_position()))
    count, parts = min(COLUMNS, len(log)), []
    for start, end in pairwise(len(log) * part // count for part in range(count + 1)):
        if Command.REDEAL in actions[start:end]:
            kind = Kind.REDEAL
        elif Command.UNDO in actions[start:end]:
            kind = Kind.UNDO
        elif (clocks[end] - clocks[start]) / (end - start) > _SLOW * clocks[-1] / len(log):
            kind = Kind.SLOW
        else:
            kind = Kind.STEADY
        parts.append(Part(kind, 1 + (ROWS - 1) * positions[end].progress // attempt.rules.cards))
    return parts


def as_text(course: list[Part]) -> list[str]:
    """The picture's rows of coloured squares, without the empty rows at the top."""
    top = max((part.height for part in course), default=0)
    return [
        "".join(part.kind.value if part.height >= row else _EMPTY for part in course)
        for row in range(top, 0, -1)
    ]


def as_squares(course: list[Part]) -> list[tuple[int, int, str]]:
    """The column, row and CSS class of each square."""
    return [
        (column, ROWS - 1 - level, part.kind.name.lower() if level < part.height else "empty")
        for column, part in enumerate(course)
        for level in range(ROWS)
    ]
