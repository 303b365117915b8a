"""Which ranked attempts stand on the boards."""

from collections.abc import Sequence

from django.conf import settings

from games.engine import Ranking, Status
from games.models import Attempt, Flag, Ruling, Screening
from games.models.attempt import UNDER_WAY


def admit(attempt_ids: Sequence[str]) -> None:
    """In the transaction that ends these attempts, so that no board ever shows a wrong one."""
    ended = list(Attempt.objects.filter(pk__in=attempt_ids).select_related("challenge"))
    wins = [each for each in ended if each.status == Status.WON and is_judged(each)]
    Screening.objects.bulk_create(Screening(attempt=each) for each in wins)
    hasty = [each for each in wins if each.time_ms < each.moves * settings.MIN_MS_PER_MOVE]
    if hasty:
        Flag.objects.bulk_create(Flag(attempt=each, kind=Flag.Kind.PACE) for each in hasty)
        unjudged = Attempt.objects.filter(pk__in=[each.pk for each in hasty], ruling=Ruling.NONE)
        unjudged.update(ruling=Ruling.HELD, withheld=True)
    for attempt in ended:
        if attempt.golf:
            untimed = attempt.summary.untimed().moves_order
            Attempt.objects.filter(pk=attempt.pk).update(moves_order=untimed)
            settle(attempt.player_id, attempt.challenge_id)


def is_judged(attempt: Attempt) -> bool:
    """Bots are meant to be fast, and no organiser may see a club's games."""
    challenge = attempt.challenge
    return attempt.ranked and not attempt.by_bot and not (challenge and challenge.club_id)


def settle(player_id: int, challenge_id: int | None) -> None:
    """Leave on the boards only the player's best result that no ruling has struck."""
    own = Attempt.objects.filter(player=player_id, challenge=challenge_id, ranked=True)
    attempts = list(own.exclude(UNDER_WAY).order_by("pk").select_for_update(no_key=True))
    best = best_of(attempts)
    for attempt in attempts:
        withheld = attempt != best
        if withheld != attempt.withheld:
            own.filter(pk=attempt.pk).update(withheld=withheld)


def best_of(attempts: Sequence[Attempt]) -> Attempt | None:
    """Of equal results, the earliest."""
    standing = (each for each in attempts if not each.is_playing and not each.is_struck)
    return min(
        standing, key=lambda each: (each.order(Ranking.MOVES), each.started_at), default=None
    )
