"""A challenge's phase. It follows from its times, its policy and the clock, until it is sealed."""

from datetime import datetime, timedelta
from enum import StrEnum
from itertools import groupby
from typing import Protocol

from django.db.models import Q
from django.utils import timezone

from .policy import GRACES, Policy, policy_is


class Phase(StrEnum):
    UPCOMING = "upcoming"
    OPEN = "open"
    CLOSED = "closed"
    """No ranked attempt can start, but those under way may go on."""
    FINAL = "final"
    """Every attempt is over, and the seed and the replays are public."""


NOT_FINAL = (Phase.UPCOMING, Phase.OPEN, Phase.CLOSED)


class _Timed(Protocol):
    @property
    def policy(self) -> Policy: ...


# The column that says when each phase begins, and whether the grace period is added to it.
_BEGINS = {
    Phase.OPEN: ("opens_at", False),
    Phase.CLOSED: ("closes_at", False),
    Phase.FINAL: ("closes_at", True),
}
_NEXT = dict(zip(Phase, _BEGINS, strict=False))


def begins_at(challenge: _Timed, phase: Phase) -> datetime:
    column, adds_grace = _BEGINS[phase]
    moment: datetime = getattr(challenge, column)
    return moment + challenge.policy.grace if adds_grace else moment


def phase_at(challenge: _Timed, moment: datetime) -> Phase:
    unfinished = (phase for phase, after in _NEXT.items() if moment < begins_at(challenge, after))
    return next(unfinished, Phase.FINAL)


def phase_is(*phases: Phase, via: str = "", now: datetime | None = None) -> Q:
    """A filter for the challenges that are now in one of these phases.

    `via` is the path to the challenge from another model. A prepared query passes `now`.
    """
    now, condition = now or timezone.now(), Q()
    # Phases that follow each other make one range of time, which an index can find.
    for run in (list(each) for is_wanted, each in groupby(Phase, phases.__contains__) if is_wanted):
        first, last = run[0], run[-1]
        has_begun = _begins(first, "lte", now, via) if first in _BEGINS else Q()
        has_not_ended = _begins(_NEXT[last], "gt", now, via) if last in _NEXT else Q()
        condition |= has_begun & has_not_ended
    unsealed = "__".join(filter(None, [via, "sealed_at__isnull"]))
    if Phase.FINAL not in phases:
        return condition & Q(**{unsealed: True})
    return condition | Q(**{unsealed: False}) if condition else condition


def _begins(phase: Phase, lookup: str, now: datetime, via: str) -> Q:
    column, adds_grace = _BEGINS[phase]

    def compared(grace: timedelta) -> Q:
        return Q(**{"__".join(filter(None, [via, column, lookup])): now - grace if grace else now})

    if not adds_grace:
        return compared(timedelta(0))
    by_grace = (policy_is(via, grace=grace) & compared(grace) for grace in sorted(GRACES))
    # The outer bound changes no result, but it lets the database use the column's index.
    bound = compared(max(GRACES) if lookup == "gt" else min(GRACES))
    return bound & Q(*by_grace, _connector=Q.OR)
