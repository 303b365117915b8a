"""Deciding which ranked attempts are withheld from the leaderboards.

An attempt is withheld if a ruling holds or voids it, or if its player has a better one. A player
can have several only in golf, so `Attempt.golf` is read here.
"""

from collections.abc import Sequence

from django.conf import settings
from django.db.models import BooleanField, ExpressionWrapper

from games.engine import Ranking, Status
from games.engine.results import NO_SHOW_ORDER
from games.models import Attempt, Flag, Ruling, Screening, policy_is
from games.models.attempt import UNDER_WAY


def record(attempt_ids: Sequence[str]) -> None:
    """Hold wins that were too fast, queue wins for screening, and rank no-shows and retries.

    Call it in the transaction that ends these attempts, so no leaderboard ever shows a wrong one.
    """
    # A crowd may finish in one second, so only the few that need it are loaded as models.
    is_public = ExpressionWrapper(policy_is("challenge", is_public=True), BooleanField())
    ranked = Attempt.objects.filter(pk__in=attempt_ids, ranked=True).annotate(is_public=is_public)
    columns = ("pk", "status", "moves", "redeals", "time_ms", "golf", "by_bot", "is_public")
    ended = list(ranked.values_list(*columns, named=True))
    # Bots are meant to be fast, and no organiser may see a club's games.
    wins = [row for row in ended if row.status == Status.WON and row.is_public and not row.by_bot]
    Screening.objects.bulk_create(Screening(attempt_id=row.pk) for row in wins)
    if too_fast := [row.pk for row in wins if row.time_ms < row.moves * settings.MIN_MS_PER_MOVE]:
        Flag.objects.bulk_create(Flag(attempt_id=key, kind=Flag.Kind.PACE) for key in too_fast)
        Attempt.objects.filter(pk__in=too_fast).update(ruling=Ruling.HELD, withheld=True)
    unmoved = Attempt.objects.filter(pk__in=[row.pk for row in ended if row.moves == row.redeals])
    no_shows = unmoved.filter(policy_is("challenge", ranks_no_shows_last=True))
    no_shows.update(moves_order=NO_SHOW_ORDER, time_order=NO_SHOW_ORDER)
    for attempt in Attempt.objects.filter(pk__in=[row.pk for row in ended if row.golf]):
        untimed = attempt.summary.untimed().moves_order
        Attempt.objects.filter(pk=attempt.pk).update(moves_order=untimed)
        choose_best(attempt.player_id, attempt.challenge_id)


def choose_best(player_id: int, challenge_id: int | None) -> None:
    """Withhold all of a player's results in a challenge but the best that is not held or void."""
    own = Attempt.objects.filter(player=player_id, challenge=challenge_id, ranked=True)
    attempts = list(own.exclude(UNDER_WAY).order_by("pk").select_for_update(no_key=True))
    best = _best_of(attempts)
    for attempt in attempts:
        withheld = attempt != best
        if withheld != attempt.withheld:
            own.filter(pk=attempt.pk).update(withheld=withheld)


def should_be_withheld(attempt: Attempt) -> bool:
    """What a ranked attempt's `withheld` ought to be. `verify_results` compares the two."""
    if attempt.is_held_or_void or attempt.is_playing or not attempt.golf:
        return attempt.is_held_or_void
    own = attempt.player.attempts.filter(challenge=attempt.challenge_id, ranked=True)
    return attempt != _best_of(list(own))


def _best_of(attempts: Sequence[Attempt]) -> Attempt | None:
    """Of equal results, the earliest is the best."""
    eligible = (each for each in attempts if not each.is_playing and not each.is_held_or_void)
    return min(
        eligible, key=lambda each: (each.order(Ranking.MOVES), each.started_at), default=None
    )
