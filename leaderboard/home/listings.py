"""Challenges as lists show them."""

from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery

from games.engine import Status
from games.lib.prepared import prepared
from games.models import Attempt, Challenge
from games.play.participation import Participation, participations_of
from games.players.models import Player
from leaderboard.ranking.cohorts import EVERYONE, Cohort


@dataclass(frozen=True)
class Listing:
    """A challenge in a list, with its leader and what the reader has done in it."""

    challenge: Challenge
    leader: Attempt | None
    participation: Participation


def _leaders(challenge_ids: tuple[int, ...], cohort: Cohort) -> QuerySet[Attempt]:
    best = (
        cohort.narrow(Attempt.objects.on_the_boards())
        .filter(challenge=OuterRef("pk"))
        .order_by("moves_order", "id")
        .values("pk")
    )
    shown = Challenge.objects.filter(pk__in=challenge_ids)
    leading = shown.annotate(best=Subquery(best[:1])).values("best")
    return Attempt.objects.filter(pk__in=leading, status=Status.WON).select_related("player")


@prepared
def _leaders_of_everyone(challenge_ids: tuple[int, ...]) -> QuerySet[Attempt]:
    return _leaders(challenge_ids, EVERYONE)


def listings_of(
    challenges: list[Challenge], player: Player | None, cohort: Cohort = EVERYONE
) -> list[Listing]:
    ids = tuple(each.pk for each in challenges)
    winners = _leaders_of_everyone(ids) if cohort == EVERYONE else _leaders(ids, cohort)
    leaders = {attempt.challenge_id: attempt for attempt in winners}
    return [
        Listing(each, leaders.get(each.pk), participation)
        for each, participation in zip(
            challenges, participations_of(player, challenges), strict=True
        )
    ]
