from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.models import Attempt, Challenge
from games.models.attempt import UNDER_WAY
from games.paging import Pager

IDLE = timedelta(minutes=5)


def live_games(challenge: Challenge | None = None) -> Pager[Attempt]:
    """The games that anyone may follow, newest first."""
    now = timezone.now()
    games = Attempt.objects.select_related("player", "challenge").filter(
        UNDER_WAY,
        Q(deadline__isnull=True) | Q(deadline__gt=now),
        private=False,
        active_at__gt=now - IDLE,
    )
    if challenge:
        games = games.filter(challenge=challenge)
    return Pager(games, "started_at", "id", descending=True)
