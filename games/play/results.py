"""Which ranked attempts stand on the boards."""

from collections.abc import Sequence

from django.conf import settings

from games.engine import Ranking, Status
from games.models import Attempt, Flag, Ruling, Screening
from games.models.attempt import UNDER_WAY


def admit(attempt_ids: Sequence[str]) -> None:
    """In the transaction that ends these attempts, so that no board ever shows a wrong one."""
    # A crowd may finish in one second, so only the few that need it are read whole.
    facts = ("pk", "status", "moves", "time_ms", "golf", "ranked", "by_bot", "challenge__club")
    ended = list(Attempt.objects.filter(pk__in=attempt_ids).values_list(*facts, named=True))
    # Bots are meant to be fast, and no organiser may see a club's games.
    judged = (each for each in ended if each.ranked and not (each.by_bot or each.challenge__club))
    wins = [each for each in judged if each.status == Status.WON]
    Screening.objects.bulk_create(Screening(attempt_id=each.pk) for each in wins)
    if hasty := [each.pk for each in wins if each.time_ms < each.moves * settings.MIN_MS_PER_MOVE]:
        Flag.objects.bulk_create(Flag(attempt_id=key, kind=Flag.Kind.PACE) for key in hasty)
        Attempt.objects.filter(pk__in=hasty).update(ruling=Ruling.HELD, withheld=True)
    for attempt in Attempt.objects.filter(pk__in=[each.pk for each in ended if each.golf]):
        untimed = attempt.summary.untimed().moves_order
        Attempt.objects.filter(pk=attempt.pk).update(moves_order=untimed)
        settle(attempt.player_id, attempt.challenge_id)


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
