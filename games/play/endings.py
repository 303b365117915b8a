"""Ending an attempt from outside its socket: expiry, resignation, and loss of its rank."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.engine import Command
from games.lib import events
from games.lib.prepared import prepared
from games.models import Attempt, Summary
from games.models.attempt import UNDER_WAY

from . import action_log, results

_BATCH_SIZE = 200


@prepared
def _one_overdue(now: datetime) -> QuerySet[Attempt, Any]:
    return Attempt.objects.filter(UNDER_WAY, deadline__lte=now).values_list("pk")[:1]


def expire_overdue(attempts: QuerySet[Attempt] | None = None) -> None:
    """Expire those of these attempts, or of all, that are still under way past their deadline."""
    if not _one_overdue(timezone.now()):
        return
    among = Attempt.objects.all() if attempts is None else attempts
    overdue = among.filter(UNDER_WAY, deadline__lte=timezone.now())
    # Each batch has its own transaction, so that other people's moves are stored in between.
    while batch := list(overdue.values_list("pk", flat=True)[:_BATCH_SIZE]):
        with transaction.atomic():
            locked = overdue.filter(pk__in=batch).order_by("pk")
            _end(*locked.select_for_update(no_key=True))


@transaction.atomic
def resign(attempt: Attempt) -> None:
    """End an attempt where it stands, if it is still under way."""
    if playing := Attempt.objects.select_for_update().filter(UNDER_WAY, pk=attempt.pk).first():
        _end(playing)


@transaction.atomic
def withdraw(attempt: Attempt) -> None:
    """Take a ranked attempt off the boards, resigning it if it is under way."""
    attempt = Attempt.objects.select_for_update().get(pk=attempt.pk)
    if attempt.is_playing:
        _end(attempt)
    else:
        action_log.publish_end(attempt)
    Attempt.objects.filter(pk=attempt.pk).update(ranked=False)
    results.choose_best(attempt.player_id, attempt.challenge_id)


def _end(*attempts: Attempt) -> None:
    now = timezone.now()
    action_log.store([_last_step(attempt, now) for attempt in attempts])
    for attempt in attempts:
        events.publish(events.AttemptChanged(attempt.pk))
        action_log.publish_end(attempt)


def _last_step(attempt: Attempt, now: datetime) -> action_log.Step:
    if attempt.is_overdue(now):
        return action_log.Step(attempt.pk, None, attempt.summary.expired(attempt.clock(now)))
    end = action_log.position_of(attempt).apply(Command.RESIGN)
    return action_log.Step(attempt.pk, Command.RESIGN, Summary.of(end, attempt.clock(now)))
