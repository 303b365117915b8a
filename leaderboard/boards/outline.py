"""The few facts that say whether a challenge's first page of results has changed.

They are read for every request, so that the page itself can come from the cache.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import QuerySet

from games.engine import Ranking
from games.lib.prepared import prepared
from games.models import Attempt, Challenge
from games.models.attempt import COUNTED, COUNTED_PEOPLE
from games.players.models import Player
from leaderboard.ranking.cohorts import EVERYONE, Cohort

from . import tallies
from .small_fields import SmallField

ROWS_PER_PAGE = 20
_NAME = ("username", "is_deleted")


@dataclass(frozen=True)
class Outline:
    size: int
    leaders: dict[Ranking, list[Any]]
    """Who is on each board's first page, with what result, and whether anyone follows."""
    own_ranks: dict[Ranking, int]


def outline_of(challenge: Challenge, cohort: Cohort, own: Attempt | None) -> Outline:
    """`own` is the reader's result, from `own_result`."""
    if challenge.annulled:
        return Outline(0, {by: [] for by in challenge.policy.rankings}, {})
    if cohort != EVERYONE:
        return _of_small_field(challenge, SmallField(challenge, cohort), own)
    rankings = challenge.policy.rankings
    return Outline(
        tallies.size(challenge),
        {by: _LEADERS[by](challenge.pk) for by in rankings},
        {by: tallies.count_before(challenge, by, own.order(by)) + 1 for by in rankings if own},
    )


def own_result(challenge: Challenge, cohort: Cohort, player: Player | None) -> Attempt | None:
    """The player's result, if it is on the boards of this cohort, which they must belong to."""
    if player is None or challenge.annulled:
        return None
    # Filter in Python. With the leaderboard's conditions in SQL, SQLite scans its whole index.
    own = _ranked_attempts(challenge.pk, player.pk)
    found = next((each for each in own if each.is_counted and each.by_bot == cohort.bots), None)
    if found:
        found.player, found.challenge = player, challenge
    return found


def has_bots(challenge: Challenge) -> bool:
    return not challenge.annulled and bool(_a_bots_result(challenge.pk))


def _of_small_field(challenge: Challenge, field: SmallField, own: Attempt | None) -> Outline:
    rankings = challenge.policy.rankings
    tops = {by: field.leaders(by, ROWS_PER_PAGE + 1) for by in rankings}
    players = {player for top in tops.values() for _order, player in top}
    names = list(Player.objects.filter(pk__in=players).order_by("pk").values_list("pk", *_NAME))
    return Outline(
        len(field),
        {by: [top, names] for by, top in tops.items()},
        {by: field.count_before(by, own.order(by)) + 1 for by in rankings if own},
    )


def _leaders(by: Ranking, challenge_id: int) -> QuerySet[Attempt, Any]:
    results = Attempt.objects.filter(COUNTED_PEOPLE, challenge=challenge_id)
    facts = results.values_list(f"{by}_order", "id", "player", *(f"player__{x}" for x in _NAME))
    return facts.order_by(f"{by}_order", "id")[: ROWS_PER_PAGE + 1]


_LEADERS = {by: prepared(partial(_leaders, by)) for by in Ranking}


@prepared
def _a_bots_result(challenge_id: int) -> QuerySet[Attempt, Any]:
    return Attempt.objects.filter(COUNTED, challenge=challenge_id, by_bot=True).values_list("pk")[
        :1
    ]


@prepared
def _ranked_attempts(challenge_id: int, player_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(challenge=challenge_id, player=player_id, ranked=True)
