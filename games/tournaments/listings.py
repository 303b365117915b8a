"""Tournaments as lists show them: on their own page, the home page and a club's."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone

from games.lib.prepared import prepared
from games.models import Entry, Round, Sighting, Tournament
from games.models.tournament import LOBBY_OPENS
from games.players.models import Membership, Player

from .table import champions

_MOST_CURRENT = 50
_MOST_TEASERS = 4


@dataclass(frozen=True)
class Listing:
    tournament: Tournament
    is_entered: bool
    round: Round | None
    """The first that is not final."""


def described(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Each gets its club, and its number of entrants as `size`."""
    entries = Entry.objects.in_the_table().filter(tournament=OuterRef("pk")).values("tournament")
    size = Subquery(entries.annotate(count=Count("*")).values("count"))
    return tournaments.select_related("club").annotate(size=size)


def current(tournaments: QuerySet[Tournament], player: Player | None) -> list[Listing]:
    """Those that have not ended, with the player's own first."""
    own = Entry.objects.in_the_table().filter(
        tournament=OuterRef("pk"), player=player.pk if player else 0
    )
    found = described(tournaments.filter(ended_at=None)).annotate(is_entered=Exists(own))
    shown = list(found.order_by("-is_entered", "created_at")[:_MOST_CURRENT])
    earlier = Round.objects.filter(
        tournament=OuterRef("tournament"), settled=False, number__lt=OuterRef("number")
    )
    pending = Round.objects.filter(~Exists(earlier), tournament__in=shown, settled=False)
    rounds = {each.tournament_id: each for each in pending.select_related("challenge")}
    return [Listing(each, each.is_entered, rounds.get(each.pk)) for each in shown]


def with_champions(tournaments: Sequence[Tournament]) -> list[tuple[Tournament, list[Player]]]:
    found = list(
        champions().filter(tournament__in=tournaments).select_related("player").order_by("pk")
    )
    return [
        (each, [entry.player for entry in found if entry.tournament_id == each.pk])
        for each in tournaments
    ]


class Teaser(NamedTuple):
    """A tournament on the home page. Only a player who is still in has a round or a lobby."""

    id: str
    title: str
    is_in: bool
    round_to_play: int | None
    lobby: str | None
    """The id of a live round's race that may start at any moment."""


def teasers(player: Player | None) -> list[Teaser]:
    """Every visit to the home page asks this, so it is one prepared query."""
    rows = _teasers(player.pk if player else 0, timezone.now())
    return [Teaser(*row) for row in rows]


@prepared
def _teasers(player_id: int, now: datetime) -> QuerySet[Tournament, Any]:
    own = Entry.objects.in_the_table().filter(
        tournament=OuterRef("pk"), stage=OuterRef("current_stage"), player=player_id
    )
    seen = Sighting.objects.filter(challenge=OuterRef("challenge"), player=player_id)
    rounds = Round.objects.filter(tournament=OuterRef("pk"), settled=False)
    playable = rounds.filter(~Exists(seen), live=False, challenge__closes_at__gt=now)
    lobbies = rounds.filter(
        Q(opens_at=None) | Q(opens_at__lt=now + LOBBY_OPENS), race__challenge=None
    )
    clubs = Membership.objects.filter(player=player_id).values("club")
    found = Tournament.objects.filter(Q(club=None) | Q(club__in=clubs), ended_at=None).annotate(
        is_in=Exists(own),
        round_to_play=Case(When(is_in=True, then=Subquery(playable.values("number")[:1]))),
        lobby=Case(When(is_in=True, then=Subquery(lobbies.exclude(race=None).values("race")[:1]))),
    )
    return found.order_by("-is_in", "-created_at").values_list(*Teaser._fields)[:_MOST_TEASERS]
