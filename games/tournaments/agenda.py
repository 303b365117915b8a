"""Finding the tournaments that may need a step or scoring. The scheduler asks every second."""

from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.lib.prepared import prepared
from games.models import Attempt, Challenge, Phase, Round, StockDeal, Tournament, phase_is
from games.models.attempt import COUNTED
from games.models.tournament import LOBBY_OPENS


def tournaments_due() -> list[Tournament]:
    """It makes a fixed number of queries, however many tournaments there are."""
    now = timezone.now()
    ids = {*_ruled_on(), *_to_score_again(), *_played(now), *_to_open(now), *_at_a_cut()}
    return list(Tournament.objects.filter(pk__in=ids)) if ids else []


@prepared
def _ruled_on() -> QuerySet[Round, Any]:
    """A ruling or a merge can outdate a finished tournament too."""
    outdated = Challenge.objects.filter(points_outdated=True)
    return _tournaments_of(Round.objects.filter(challenge__in=outdated))


@prepared
def _to_score_again() -> QuerySet[Round, Any]:
    return _tournaments_of(Round.objects.filter(scored_results=None))


@prepared
def _played(now: datetime) -> QuerySet[Round, Any]:
    """Those with a round that has new results, or has become final."""
    counts = Attempt.objects.filter(COUNTED, challenge=OuterRef("challenge")).values("challenge")
    results = Subquery(counts.annotate(count=Count("*")).values("count"))
    played = _unsettled().exclude(challenge=None).alias(results=results)
    changed = ~Q(scored_until__gt=now) & Q(results__gt=F("scored_results"))
    return _tournaments_of(played.filter(changed | phase_is(Phase.FINAL, via="challenge", now=now)))


@prepared
def _to_open(now: datetime) -> QuerySet[Round, Any]:
    """Those with a lobby or a window to open, or with a race that has just started."""
    before = Round.objects.filter(tournament=OuterRef("tournament"), number=OuterRef("number") - 1)
    is_next = ~Exists(before.filter(settled=False))
    lobby = Q(live=True, race=None) & (Q(is_next) | Q(opens_at__lte=now + LOBBY_OPENS))
    is_time = Q(is_next, opens_at=None) | Q(opens_at__lte=now)
    window = Q(live=False, game__in=StockDeal.objects.values("game")) & is_time
    has_started = Q(race__challenge__isnull=False)
    return _tournaments_of(_current().filter(lobby | window | has_started, challenge=None))


@prepared
def _at_a_cut() -> QuerySet[Tournament, Any]:
    has_rounds_left = Exists(_current().filter(tournament=OuterRef("pk")))
    return _unfinished().exclude(has_rounds_left).values_list("pk", flat=True)


def _unfinished() -> QuerySet[Tournament]:
    return Tournament.objects.filter(ended_at=None)


def _unsettled() -> QuerySet[Round]:
    return Round.objects.filter(tournament__in=_unfinished(), settled=False).order_by()


def _current() -> QuerySet[Round]:
    return _unsettled().filter(stage__number=F("tournament__current_stage"))


def _tournaments_of(rounds: QuerySet[Round]) -> QuerySet[Round, Any]:
    return rounds.order_by().values_list("tournament", flat=True)
