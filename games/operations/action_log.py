"""The action log: the one place where attempts are read back and moved on."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from games import events
from games.engine import Action, Position, Status, parse_action
from games.models import Attempt, LoggedAction, Summary

from . import pars


class Step(NamedTuple):
    """A change to an attempt: an action, or with None its expiry, and the summary it leads to."""

    attempt_id: str
    action: Action | None
    summary: Summary


def read(attempt: Attempt) -> list[tuple[Action, int]]:
    """The actions that led to this copy of the attempt, each with the clock at that moment."""
    rows = attempt.log.filter(seq__lte=attempt.seq).order_by("seq").values_list("action", "time_ms")
    return [(parse_action(action), time_ms) for action, time_ms in rows]


def position_of(attempt: Attempt) -> Position:
    return attempt.opening_position().replay(action for action, _ in read(attempt))


def positions_of(attempt: Attempt) -> list[Position]:
    """The opening position, and the one after each action."""
    actions = (action for action, _ in read(attempt))
    return list(accumulate(actions, Position.apply, initial=attempt.opening_position()))


def store(steps: Sequence[Step]) -> list[bool]:
    """Store steps in one durable transaction, and say for each whether it was stored.

    A step is left out if its attempt has ended or moved on since the step was worked out. This is
    plain SQL because it runs for every move, where the ORM costs several times as much.
    """
    try:
        with transaction.atomic():
            _write(steps)
    except _OvertakenError:
        if len(steps) == 1:
            return [False]
        half = len(steps) // 2
        with transaction.atomic():
            return store(steps[:half]) + store(steps[half:])
    return [True] * len(steps)


def announce_end(attempt: Attempt) -> None:
    """Tell the sockets what follows from an attempt's end."""
    if attempt.ranked and attempt.challenge_id:
        events.publish(events.ResultsChanged(attempt.challenge_id))
        events.publish(events.AccessChanged(attempt.player_id))


class _OvertakenError(Exception):
    pass


def _write(steps: Sequence[Step]) -> None:
    update, insert = _statements()
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.executemany(
            update,
            [(*new, now, key, new.seq - 1 if action else new.seq) for key, action, new in steps],
        )
        if cursor.rowcount != len(steps):
            raise _OvertakenError
        cursor.executemany(
            insert,
            [(key, new.seq, str(action), new.time_ms) for key, action, new in steps if action],
        )
    if wins := [step.attempt_id for step in steps if step.summary.status == Status.WON]:
        pars.note_wins(wins)


@cache
def _statements() -> tuple[str, str]:
    columns = ", ".join(f"{name} = %s" for name in (*Summary._fields, "active_at"))
    return (
        f"UPDATE {Attempt._meta.db_table} SET {columns} "
        "WHERE id = %s AND seq = %s AND status = 'playing'",
        f"INSERT INTO {LoggedAction._meta.db_table} (attempt_id, seq, action, time_ms) "
        "VALUES (%s, %s, %s, %s)",
    )
