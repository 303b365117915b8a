"""Reading an attempt's log of actions, and adding to it. Every change to a game passes here."""

from collections.abc import Generator, Sequence
from itertools import accumulate, compress, groupby, islice
from operator import itemgetter
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from games.engine import Action, Position, Status, parse_action
from games.lib import events
from games.models import Attempt, LoggedAction, Summary

from . import log_sql, results

_ATTEMPTS_AT_ONCE = 100

attempts_won = Signal()
"""Sent with `attempt_ids`, inside the transaction that stores those attempts' winning moves."""


class Step(NamedTuple):
    """One change to an attempt, with the summary after it. An `action` of None is its expiry."""

    attempt_id: str
    action: Action | None
    summary: Summary


def read(attempt: Attempt) -> list[tuple[Action, int]]:
    """The actions that led to this copy of the attempt, each with the clock at that moment."""
    if not attempt.seq:
        return []
    rows = attempt.log.filter(seq__lte=attempt.seq).order_by("seq").values_list("action", "time_ms")
    return [(parse_action(action), time_ms) for action, time_ms in rows]


def with_logs(
    attempts: QuerySet[Attempt],
) -> Generator[tuple[Attempt, list[tuple[str, int]]], None, None]:
    """Each attempt with its actions as text and their times. Only a few are in memory at once."""
    rest = attempts.iterator(_ATTEMPTS_AT_ONCE)
    while batch := list(islice(rest, _ATTEMPTS_AT_ONCE)):
        rows = LoggedAction.objects.filter(attempt__in=batch).order_by("attempt_id", "seq")
        entries = rows.values_list("attempt", "action", "time_ms")
        logs = {key: [each[1:] for each in log] for key, log in groupby(entries, itemgetter(0))}
        yield from ((attempt, logs.get(attempt.pk, [])) for attempt in batch)


def position_of(attempt: Attempt) -> Position:
    return attempt.opening_position().replay(action for action, _ in read(attempt))


def positions_of(attempt: Attempt) -> list[Position]:
    """The opening position, and the one after each action."""
    actions = (action for action, _ in read(attempt))
    return list(accumulate(actions, Position.apply, initial=attempt.opening_position()))


def store(steps: Sequence[Step]) -> list[bool]:
    """Store steps in one durable transaction, and say for each whether it was stored.

    A step is left out if its attempt has ended or changed since the step was computed.
    """
    with transaction.atomic():
        stored = log_sql.write(steps)
        ends = [step for step in compress(steps, stored) if step.summary.status != Status.PLAYING]
        if ends:
            results.record([step.attempt_id for step in ends])
        if wins := [step.attempt_id for step in ends if step.summary.status == Status.WON]:
            attempts_won.send(Attempt, attempt_ids=wins)
    return stored


def publish_end(attempt: Attempt) -> None:
    """Publish that the leaderboards have changed, and that the player may now watch others."""
    if attempt.ranked and attempt.challenge_id:
        events.publish(events.ResultsChanged(attempt.challenge_id))
        events.publish(events.SightChanged(attempt.player_id))
