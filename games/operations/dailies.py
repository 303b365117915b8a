"""One challenge for each game and day. The server's time zone decides the day."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from games.engine import GAMES
from games.models import Challenge


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def ensure_dailies(day: date | None = None) -> list[Challenge]:
    """The dailies of a day, today unless given, made now if they are missing."""
    day = day or today()
    found = {daily.game: daily for daily in Challenge.objects.filter(day=day)}
    return [found.get(game) or _create(game, day) for game in GAMES]


@transaction.atomic
def _create(game: str, day: date) -> Challenge:
    daily = Challenge(game=game)
    daily.deal_from()
    return Challenge.objects.get_or_create(
        game=game,
        day=day,
        defaults={
            "slug": f"{game}-{day.isoformat()}",
            "opens_at": _midnight(day),
            "closes_at": _midnight(day + timedelta(days=1)),
            **{name: getattr(daily, name) for name in ("seed", "deal", "nonce", "commitment")},
        },
    )[0]


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_default_timezone()).astimezone(UTC)
