"""A race's course: countdown, deal and finish.

All of it follows from what is stored and from the clock. So any process may move any race on, and
none depends on its host, on a socket, or on the server having been up.
"""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.challenges import stock
from games.lib import events
from games.models import Attempt, Challenge, Entrant, Phase, Race, phase_is
from games.models.attempt import UNDER_WAY
from games.models.race import AWAY_AFTER
from games.play import attempts

FEWEST, MOST = 2, 64
COUNTDOWN = timedelta(seconds=5)
_TOO_LATE = timedelta(seconds=3)
"""A start that was missed by this much is counted down again, so that nobody is caught out."""


def entrants_of(race: Race) -> list[Entrant]:
    """In the order of their coming."""
    found = race.entrants.filter(player__is_active=True)
    return list(found.select_related("player").order_by("pk"))


def host_among(entrants: Sequence[Entrant], moment: datetime) -> Entrant | None:
    return next((each for each in entrants if each.is_present(moment)), None)


def has_enough(entrants: Sequence[Entrant], moment: datetime) -> bool:
    return sum(each.ready and each.is_present(moment) for each in entrants) >= FEWEST


def all_are_ready(entrants: Sequence[Entrant], moment: datetime) -> bool:
    is_awaited = any(each.is_present(moment) and not each.ready for each in entrants)
    return has_enough(entrants, moment) and not is_awaited


def locked(race: Race) -> Race:
    """Within a transaction, the race as it is now, held still."""
    return Race.objects.select_for_update(no_key=True).get(pk=race.pk)


def advance(race: Race) -> Race:
    """Do whatever is due, and give the race as it then is."""
    if _due(race):  # Read first: most calls then need no write lock.
        with transaction.atomic():
            race = locked(race)
            if step := _due(race):
                step(race)
                events.publish(events.RaceChanged(race.pk))
    return race


def advance_all() -> None:
    """For the races that nobody is looking at."""
    playing = Attempt.objects.filter(UNDER_WAY, challenge=OuterRef("challenge"))
    now = timezone.now()
    starting = Race.objects.filter(challenge=None, starts_at__lte=now)
    finished = Race.objects.filter(~Exists(playing), phase_is(Phase.OPEN, via="challenge"))
    for race in (*starting, *finished):
        advance(race)


def count_down(race: Race) -> None:
    """Those who are ready now will race even if their line drops, so long as two are present."""
    now = timezone.now()
    race.entrants.filter(seen_at__lte=now - AWAY_AFTER).update(ready=False)
    race.starts_at = now + COUNTDOWN
    race.save()


def _due(race: Race) -> Callable[[Race], None] | None:
    now = timezone.now()
    if race.challenge:
        is_awaited = race.challenge.is_final or race.challenge.attempts.filter(UNDER_WAY).exists()
        return None if is_awaited else _finish
    entrants = entrants_of(race)
    if race.starts_at is None:
        return count_down if all_are_ready(entrants, now) and stock.has(race.game) else None
    if not has_enough(entrants, now):
        return _call_off
    if now >= race.starts_at + _TOO_LATE:
        return count_down
    return _deal if now >= race.starts_at else None


def _call_off(race: Race) -> None:
    race.starts_at = None
    race.save()


def _deal(race: Race) -> None:
    """Until this moment the race has no deal, so there is nothing that could leak."""
    seed = stock.take(race.game)
    if seed is None:
        _call_off(race)
        return
    racers = [each.player for each in entrants_of(race) if each.ready]
    race.starts_at = now = timezone.now()
    race.challenge = Challenge(
        slug=f"race-{race.pk}",
        game=race.game,
        is_race=True,
        club=race.club,
        opens_at=now,
        closes_at=now + timedelta(seconds=race.time_limit),
    )
    race.challenge.deal_from(seed)
    race.challenge.save()
    race.save()
    attempts.start_together(racers, race.challenge)
    race.entrants.all().delete()


def _finish(race: Race) -> None:
    assert race.challenge
    challenge = race.challenge
    challenge.closes_at = max(timezone.now(), challenge.opens_at + timedelta(microseconds=1))
    challenge.save()
