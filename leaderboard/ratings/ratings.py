"""Ratings, by openskill's Bradley-Terry model, from the final dailies and the site's races."""

from collections.abc import Iterable, Iterator
from itertools import chain
from math import ceil
from typing import NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from openskill.models import BradleyTerryFull

from games.engine import Ranking
from games.lib.bulk import upsert
from games.models import Challenge, Race
from games.players.models import Player, is_suspended
from leaderboard.models import PROVISIONAL_GAMES, Rating, RatingChange
from leaderboard.ranking.cohorts import EVERYONE, Cohort
from leaderboard.ranking.placings import Placing, batches, differences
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

    @property
    def order(self) -> int:
        return (self.games < PROVISIONAL_GAMES) * _PROVISIONAL_ORDER - round(self.mu)


_NEW = Estimate()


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
    before = _ratings_before(challenge, [each.player_id for each in changes])
    return [(each, each.value - round(before.get(each.player_id, _NEW).mu)) for each in changes]


def rate(challenge: Challenge, fields: list[list[Placing]]) -> set[int]:
    """Bring a final challenge's rating changes in line with its results, and with earlier ones.

    If a player's rating changes, their next rated challenge is marked to be recomputed. This
    returns the ids of those challenges.
    """
    changes = RatingChange.objects.filter(challenge=challenge)
    stored = {
        key: Estimate(*rest) for key, *rest in changes.values_list("player", *Estimate._fields)
    }
    before = _ratings_before(challenge, {*stored, *(each.player for each in chain(*fields))})
    due = dict(chain(*(_new_ratings(challenge, field, before) for field in fields)))
    marked: set[int] = set()
    for players in differences(due, stored):
        rows = Player.objects.filter(pk__in=players).values_list("pk", "is_bot")
        found = list(rows.annotate(following=_nearest(challenge, "challenge", later=True)))
        following = {later for _, _, later in found if later} - marked
        # A player with a later change keeps that one as their current rating.
        current = [
            (key, is_bot, due.get(key) or before.get(key))
            for key, is_bot, later in found
            if not later
        ]
        with transaction.atomic():
            if following:
                Challenge.objects.filter(pk__in=following).revise()
            _store_changes(challenge, {key: due.get(key) for key in players})
            _store_current(challenge.game, current)
        marked |= following
    return marked


def _new_ratings(
    challenge: Challenge, field: list[Placing], before: dict[int, Estimate]
) -> Iterator[tuple[int, Estimate]]:
    if len(field) < 2:
        return
    by = Race.objects.filter(challenge=challenge).values_list("by", flat=True).first()
    # A race has one board that counts, and a daily has two.
    by_moves, by_time = by != Ranking.TIME, by != Ranking.MOVES

    def place(each: Placing) -> int:
        return by_moves * each.moves_rank + by_time * each.time_rank

    field, heats = sorted(field, key=place), ceil(len(field) / HEAT)
    # Each heat takes every nth player, so it has both strong and weak results.
    for heat in (field[start::heats] for start in range(heats)):
        priors = [before.get(each.player, _NEW) for each in heat]
        teams = [[_MODEL.rating(mu=prior.mu, sigma=prior.sigma)] for prior in priors]
        rated = _MODEL.rate(teams, ranks=[float(place(each)) for each in heat])
        for each, prior, (after,) in zip(heat, priors, rated, strict=True):
            # Rounding stops a voided result from changing every later rating by a hair.
            yield each.player, Estimate(round(after.mu, 2), round(after.sigma, 2), prior.games + 1)


def _ratings_before(challenge: Challenge, players: Iterable[int]) -> dict[int, Estimate]:
    before = {}
    for batch in batches(sorted(players)):
        keys = Player.objects.filter(pk__in=batch).values(key=_nearest(challenge, "pk"))
        rows = RatingChange.objects.filter(pk__in=keys).values_list("player", *Estimate._fields)
        before.update({key: Estimate(*rest) for key, *rest in rows})
    return before


def _nearest(challenge: Challenge, field: str, *, later: bool = False) -> Subquery:
    """For a query of players: a field of the change just before this challenge's, or just after."""
    at, key = challenge.final_at, challenge.pk
    own = RatingChange.objects.filter(player=OuterRef("pk"), game=challenge.game)
    if later:
        own = own.filter(Q(at__gt=at) | Q(challenge__gt=key), at__gte=at)
    else:
        own = own.filter(Q(at__lt=at) | Q(challenge__lt=key), at__lte=at)
    own = own.order_by("at", "challenge_id")
    return Subquery((own if later else own.reverse()).values(field)[:1])


def _store_changes(challenge: Challenge, due: dict[int, Estimate | None]) -> None:
    upsert(
        RatingChange,
        {"game": challenge.game, "challenge": challenge.pk, "at": challenge.final_at},
        ("player", *Estimate._fields),
        ((key, *estimate) for key, estimate in due.items() if estimate),
        unique=("challenge", "player"),
    )
    if gone := [key for key, estimate in due.items() if not estimate]:
        RatingChange.objects.filter(challenge=challenge, player__in=gone).delete()


def _store_current(game: str, current: list[tuple[int, bool, Estimate | None]]) -> None:
    upsert(
        Rating,
        {"game": game},
        ("player", "by_bot", "order", *Estimate._fields),
        ((key, is_bot, each.order, *each) for key, is_bot, each in current if each),
        unique=("player", "game"),
    )
    if gone := [key for key, _, estimate in current if not estimate]:
        Rating.objects.filter(game=game, player__in=gone).delete()
