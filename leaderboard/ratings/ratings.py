"""Ratings, by openskill's Bradley-Terry model, from the final dailies and the site's races."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from openskill.models import BradleyTerryFull

from games.engine import Ranking
from games.models import Challenge, Race
from games.players.models import Player, is_suspended
from leaderboard.models import Rating, RatingChange
from leaderboard.ranking.cohorts import EVERYONE, Cohort
from leaderboard.ranking.placings import Placing, batches, differences, placings_of
from leaderboard.ranking.ranked_list import RankedList

START = 1500
HEAT = 8
"""A larger field is split into heats, or one big day would outweigh all of a player's others."""
_MODEL = BradleyTerryFull(mu=START, sigma=150, beta=150, tau=5)
_PROVISIONAL_ORDER = 1_000_000


class Estimate(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0


def table(game: str, cohort: Cohort = EVERYONE) -> RankedList[Rating]:
    """Only a suspension takes a player off the list. One who leaves keeps their place."""
    ratings = Rating.objects.filter(~is_suspended("player"), game=game).select_related("player")
    return RankedList(cohort.narrow(ratings), "order")


def of_players(game: str, player_ids: list[int], **_: object) -> dict[int, tuple[int, bool]]:
    """The rating of each of these players who has one, and whether it is provisional."""
    found = Rating.objects.filter(game=game, player__in=player_ids)
    return {each.player_id: (each.value, each.is_provisional) for each in found}


def history(player: Player, game: str) -> QuerySet[RatingChange]:
    """The player's rating after each rated game, oldest first."""
    return RatingChange.objects.filter(player=player, game=game).order_by("at", "challenge")


def changes_in(challenge: Challenge) -> list[tuple[RatingChange, int]]:
    """Each rated player's rating after a race, and how many points they gained or lost in it."""
    changes = list(RatingChange.objects.filter(challenge=challenge).select_related("player"))
    players = [each.player_id for each in changes]
    earlier = _latest(challenge.game, players, _relative_to(challenge, "lt"))
    before = {each.player_id: each.value for each in earlier}
    return [(each, each.value - before.get(each.player_id, START)) for each in changes]


def rate(challenge: Challenge) -> None:
    """Bring a final challenge's rating changes in line with its results, and with earlier ones.

    If a player's rating changes, their later challenges are marked to be recomputed.
    """
    due = dict(pair for field in placings_of(challenge) for pair in _new_ratings(challenge, field))
    changes = RatingChange.objects.filter(challenge=challenge)
    stored = {
        key: Estimate(*rest) for key, *rest in changes.values_list("player", *Estimate._fields)
    }
    where = {"game": challenge.game, "challenge": challenge, "at": challenge.final_at}
    for players in differences(due, stored):
        with transaction.atomic():
            changes.filter(player__in=players).delete()
            RatingChange.objects.bulk_create(
                RatingChange(player_id=key, **where, **due[key]._asdict())
                for key in players
                if key in due
            )
            theirs = RatingChange.objects.filter(game=challenge.game, player__in=players)
            later = theirs.filter(_relative_to(challenge, "gt")).values("challenge")
            Challenge.objects.filter(pk__in=later).revise()
            _copy_latest(challenge.game, players)


def _new_ratings(challenge: Challenge, field: list[Placing]) -> Iterator[tuple[int, Estimate]]:
    if len(field) < 2:
        return
    by = Race.objects.filter(challenge=challenge).values_list("by", flat=True).first()

    def place(each: Placing) -> int:
        """A race has one board that counts, and a daily has two."""
        return (by != Ranking.TIME) * each.moves_rank + (by != Ranking.MOVES) * each.time_rank

    before: dict[int, Estimate] = {}
    for players in batches(each.player for each in field):
        for change in _latest(challenge.game, players, _relative_to(challenge, "lt")):
            before[change.player_id] = Estimate(change.mu, change.sigma, change.games)
    field, heats = sorted(field, key=place), ceil(len(field) / HEAT)
    # Each heat takes every nth player, so it has both strong and weak results.
    for heat in (field[start::heats] for start in range(heats)):
        priors = [before.get(each.player, Estimate()) for each in heat]
        teams = [[_MODEL.rating(mu=prior.mu, sigma=prior.sigma)] for prior in priors]
        rated = _MODEL.rate(teams, ranks=[float(place(each)) for each in heat])
        for each, prior, (after,) in zip(heat, priors, rated, strict=True):
            # Rounding stops a voided result from changing every later rating by a hair.
            yield each.player, Estimate(round(after.mu, 2), round(after.sigma, 2), prior.games + 1)


def _relative_to(challenge: Challenge, lookup: str) -> Q:
    """A filter for the rating changes before ("lt") or after ("gt") this challenge's."""
    at = challenge.final_at
    return Q(**{f"at__{lookup}": at}) | Q(at=at, **{f"challenge__{lookup}": challenge.pk})


def _latest(game: str, players: list[int], among: Q) -> QuerySet[RatingChange]:
    own = RatingChange.objects.filter(among, player=OuterRef("pk"), game=game)
    last = Subquery(own.order_by("-at", "-challenge").values("pk")[:1])
    keys = Player.objects.filter(pk__in=players).annotate(last=last).values("last")
    return RatingChange.objects.filter(pk__in=keys)


def _copy_latest(game: str, players: list[int]) -> None:
    Rating.objects.filter(game=game, player__in=players).delete()
    Rating.objects.bulk_create(
        Rating(
            game=game,
            player=change.player,
            by_bot=change.player.is_bot,
            order=change.is_provisional * _PROVISIONAL_ORDER - change.value,
            **{name: getattr(change, name) for name in Estimate._fields},
        )
        for change in _latest(game, players, Q()).select_related("player")
    )
