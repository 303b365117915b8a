"""The games that anyone may follow."""

import re
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Attempt, Challenge
from games.models.attempt import ID_PATTERN, UNDER_WAY
from games.paging import Pager
from games.players.models import Player

from . import access

IDLE = timedelta(minutes=5)
_QUIET = timedelta(minutes=1)
_APPLAUSE = timedelta(seconds=10)


def live_games(challenge: Challenge | None = None) -> Pager[Attempt]:
    """Newest first."""
    games = _active_within(IDLE)
    if challenge:
        games = games.filter(challenge=challenge)
    return Pager(games, "started_at", "id", descending=True)


def featured(viewer: Player | None, showing: str) -> Attempt | None:
    """The game for the TV. It stays with the one `showing` until that is over or has gone quiet.

    The best is one whose cards this viewer may see, then a ranked one, then the furthest on.
    """
    if re.fullmatch(ID_PATTERN, showing):
        just_now = Attempt.objects.filter(private=False, active_at__gt=timezone.now() - _APPLAUSE)
        for games in (_active_within(_QUIET), just_now):
            if current := games.filter(pk=showing).first():
                return current
    for pause in (_QUIET, IDLE):
        games = _active_within(pause).order_by("-progress", "moves", "id")
        leading = [*games.filter(ranked=True)[:10], *games.filter(ranked=False)[:10]]
        if views := access.views_of(viewer, leading, is_shown=False):
            return max(views, key=lambda view: view.shows_cards).attempt
    return None


def _active_within(pause: timedelta) -> QuerySet[Attempt]:
    now = timezone.now()
    return Attempt.objects.select_related("player", "challenge").filter(
        UNDER_WAY,
        Q(deadline__isnull=True) | Q(deadline__gt=now),
        private=False,
        active_at__gt=now - pause,
    )
