"""Recomputing standings and ratings from the attempts, which are their only source.

A challenge's `revision` says that it needs recomputing. Only differences are written, in short
transactions, so the work can be cut off at any point and simply done again.
"""

import time
from contextlib import suppress
from heapq import heappop, heappush
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games.lib.locks import LockTakenError, site_lock
from games.models import Attempt, Challenge, Phase
from games.models.attempt import COUNTED
from games.play import endings

from .models import Rating, RatingChange, Score, Total
from .ranking.placings import placings_of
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
    while challenges := _outdated().in_bulk():
        # A changed rating makes later challenges outdated. They join the queue, which is kept
        # oldest first, so that each challenge is recomputed only once.
        queue = sorted((each.final_at, key) for key, each in challenges.items())
        while queue:
            later = _recompute_final(challenges.pop(heappop(queue)[1]))
            for key, each in Challenge.objects.in_bulk(later - challenges.keys()).items():
                challenges[key] = each
                heappush(queue, (each.final_at, key))
    for daily in _running_dailies():
        standings.score(daily, placings_of(daily))


def _recompute_final(challenge: Challenge) -> set[int]:
    """Return the ids of the later challenges that this has made outdated."""
    challenge.refresh_from_db()
    endings.expire_overdue(challenge.attempts.all())
    policy = challenge.policy
    fields = placings_of(challenge) if policy.earns_points or policy.is_rated else []
    if policy.earns_points:
        standings.score(challenge, fields)
    later = ratings.rate(challenge, fields) if policy.is_rated else set()
    Challenge.objects.filter(pk=challenge.pk, revision=challenge.revision).update(revision=None)
    return later


def _outdated() -> QuerySet[Challenge]:
    return Challenge.objects.in_phase(Phase.FINAL).filter(revision__isnull=False)


def _running_dailies() -> QuerySet[Challenge]:
    running = Challenge.objects.in_phase(Phase.OPEN, Phase.CLOSED)
    return running.with_policy(earns_points=True).order_by("pk")
