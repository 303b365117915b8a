"""The games that anyone may follow."""

import re
from datetime import timedelta

from django.db.models import Case, F, Q, QuerySet, When
from django.utils import timezone

from games.engine import GAMES
from games.lib.paging import Pager
from games.models import Attempt, Challenge
from games.models.attempt import ID_PATTERN, UNDER_WAY
from games.players.models import Player

from . import access

IDLE = timedelta(minutes=5)
_QUIET = timedelta(minutes=1)
_LINGER = timedelta(seconds=10)


def live_games(challenge: Challenge | None = None, viewer: Player | None = None) -> Pager[Attempt]:
    """The games under way that are not idle, newest first."""
    games = _active_within(IDLE, viewer)
    if challenge:
        games = games.filter(challenge=challenge)
    return Pager(games, "started_at", "id", descending=True)


def featured(viewer: Player | None, showing: str) -> Attempt | None:
    """The game for the TV. It stays with the one `showing` until that is over or has gone quiet.

    Otherwise it prefers a game whose cards the viewer may see, then a ranked one, then the one
    with the largest share of its cards in order.
    """
    if re.fullmatch(ID_PATTERN, showing):
        just_now = _shown_to(viewer).filter(active_at__gt=timezone.now() - _LINGER)
        for games in (_active_within(_QUIET, viewer), just_now):
            if current := games.filter(pk=showing).first():
                return current
    cards = Case(*(When(game=name, then=float(game.cards)) for name, game in GAMES.items()))
    share = F("progress") * 1.0 / cards
    for pause in (_QUIET, IDLE):
        games = _active_within(pause, viewer).order_by(share.desc(), "moves", "id")
        games = games.select_related("challenge__race")
        leading = [*games.filter(ranked=True)[:10], *games.filter(ranked=False)[:10]]
        if views := access.views_of(viewer, leading):
            return max(views, key=_has_cards_to_show).attempt
    return None


def _has_cards_to_show(view: access.AttemptView) -> bool:
    race = getattr(view.attempt.challenge, "race", None)
    return view.shows_cards or bool(race and race.spectator_delay)


def _active_within(pause: timedelta, viewer: Player | None) -> QuerySet[Attempt]:
    now = timezone.now()
    in_time = Q(deadline__isnull=True) | Q(deadline__gt=now)
    return _shown_to(viewer).filter(UNDER_WAY, in_time, active_at__gt=now - pause)


def _shown_to(viewer: Player | None) -> QuerySet[Attempt]:
    games = Attempt.objects.select_related("player", "challenge")
    return games.discoverable_by(viewer).filter(private=False)
