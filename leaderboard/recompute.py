"""Recomputing standings and ratings from the attempts, which are their only source.

A challenge's `revision` says that it needs recomputing. Only differences are written, in short
transactions, so the work can be cut off at any point and simply done again.
"""

import time
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.lib.locks import LockTakenError, site_lock
from games.models import Attempt, Challenge, Phase
from games.models.attempt import COUNTED
from games.play import endings

from .models import Rating, RatingChange, Score, Total
from .ratings import ratings
from .standings import standings

_LOCK = "reckoning"  # Processes of earlier releases take the lock by this name.
_REST_FACTOR = 10
_LONGEST_REST = 60


def catch_up() -> None:
    """Recompute what is out of date. Raises `LockTakenError` if another process is doing so."""
    with site_lock(_LOCK).held(0):
        _recompute()


def rebuild(wait_seconds: float = 600) -> None:
    """Delete all scores and ratings, and compute them again."""
    with site_lock(_LOCK).held(wait_seconds):
        with transaction.atomic():
            for model in (Score, Total, RatingChange, Rating):
                model.objects.all().delete()
            Challenge.objects.all().revise()
        _recompute()


class Recomputer:
    """The worker calls this every few seconds. After a long run it pauses, to spare the site."""

    def __init__(self) -> None:
        self._seen: list[tuple[int, int | None, int]] = []
        self._rests_until = 0.0

    def __call__(self, **signal: Any) -> None:
        began = time.monotonic()
        if began < self._rests_until:
            return
        seen = [
            (each.pk, each.revision, Attempt.objects.filter(COUNTED, challenge=each).count())
            for each in _running_dailies()
        ]
        if seen != self._seen or _outdated().exists():
            with suppress(LockTakenError):
                catch_up()
                self._seen = seen
        ended = time.monotonic()
        self._rests_until = ended + min(_REST_FACTOR * (ended - began), _LONGEST_REST)


def _recompute() -> None:
    # Take the oldest first. A changed rating makes later challenges outdated, so repeat.
    while challenges := sorted(_outdated(), key=lambda each: (each.final_at, each.pk)):
        for challenge in challenges:
            _recompute_final(challenge)
    for daily in _running_dailies():
        standings.score(daily)


def _recompute_final(challenge: Challenge) -> None:
    challenge.refresh_from_db()
    endings.expire_overdue(challenge.attempts.all())
    if challenge.policy.earns_points:
        standings.score(challenge)
    if challenge.policy.is_rated:
        ratings.rate(challenge)
    Challenge.objects.filter(pk=challenge.pk, revision=challenge.revision).update(revision=None)


def _outdated() -> QuerySet[Challenge]:
    return Challenge.objects.in_phase(Phase.FINAL).filter(revision__isnull=False)


def _running_dailies() -> QuerySet[Challenge]:
    running = Challenge.objects.in_phase(Phase.OPEN, Phase.CLOSED)
    return running.with_policy(earns_points=True).order_by("pk")
