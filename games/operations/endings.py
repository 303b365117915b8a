"""Ending an attempt from outside its socket: expiry, resignation, and loss of its rank."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import events
from games.engine import Command
from games.models import Attempt, Summary
from games.models.attempt import UNDER_WAY

from . import action_log


def expire_overdue(attempts: QuerySet[Attempt] | None = None) -> None:
    """Expire those of these attempts, or of all, that are still under way past their deadline."""
    among = Attempt.objects.all() if attempts is None else attempts
    overdue = among.filter(UNDER_WAY, deadline__lte=timezone.now())
    for key in list(overdue.values_list("pk", flat=True)):
        # A transaction each, so that other people's moves get through in between.
        with transaction.atomic():
            if attempt := overdue.select_for_update().filter(pk=key).first():
                _end(attempt)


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
        action_log.announce_end(attempt)
    Attempt.objects.filter(pk=attempt.pk).update(ranked=False)


def _end(attempt: Attempt) -> None:
    now = timezone.now()
    position = action_log.position_of(attempt)
    action = None if attempt.is_overdue(now) else Command.RESIGN
    end = position.apply(action) if action else position.expire()
    action_log.store([action_log.Step(attempt.pk, action, Summary.of(end, attempt.clock(now)))])
    events.publish(events.AttemptChanged(attempt.pk))
    action_log.announce_end(attempt)
