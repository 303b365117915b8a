"""A race's steps: the countdown, the deal and the finish.

The next step depends only on the database and the clock. So any process can advance any race, and
no race depends on its host, on a socket, or on the server having stayed up.
"""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.challenges import stock
from games.lib import events
from games.models import Attempt, Challenge, Entrant, Race, phase_is
from games.models.attempt import UNDER_WAY
from games.models.phase import NOT_FINAL
from games.models.race import AWAY_AFTER
from games.play import attempts

MIN_RACERS, MAX_RACERS = 2, 64
COUNTDOWN = timedelta(seconds=5)
_TOO_LATE = timedelta(seconds=3)
"""A start that was missed by this much is counted down again, so that nobody is surprised."""


def entrants_of(race: Race) -> list[Entrant]:
    """The players in the lobby, in the order in which they joined."""
    found = race.entrants.filter(player__is_active=True)
    return list(found.select_related("player").order_by("pk"))


def host_among(entrants: Sequence[Entrant], moment: datetime) -> Entrant | None:
    return next((each for each in entrants if each.is_present(moment)), None)


def has_enough(entrants: Sequence[Entrant], moment: datetime) -> bool:
    return sum(each.ready and each.is_present(moment) for each in entrants) >= MIN_RACERS


def all_are_ready(entrants: Sequence[Entrant], moment: datetime) -> bool:
    is_waiting = any(each.is_present(moment) and not each.ready for each in entrants)
    return has_enough(entrants, moment) and not is_waiting


def lock_race(race: Race) -> Race:
    """Lock the race's row and reload it. Call it inside a transaction."""
    return Race.objects.select_for_update(no_key=True).get(pk=race.pk)


def advance(race: Race) -> Race:
    """Take the race's next step if one is due, and return the race."""
    if _next_step(race):  # Read first: most calls then need no write lock.
        with transaction.atomic():
            race = lock_race(race)
            if step := _next_step(race):
                step(race)
                events.publish(events.RaceChanged(race.pk))
    return race


def advance_all() -> None:
    """Start and finish the races that are due, including those that nobody has open."""
    playing = Attempt.objects.filter(UNDER_WAY, challenge=OuterRef("challenge"))
    now = timezone.now()
    starting = Race.objects.filter(challenge=None, starts_at__lte=now)
    finished = Race.objects.filter(~Exists(playing), phase_is(*NOT_FINAL, via="challenge"))
    for race in (*starting, *finished):
        advance(race)


def count_down(race: Race) -> None:
    """Start the countdown. Whoever is ready now races even if disconnected, while two remain."""
    now = timezone.now()
    race.entrants.filter(seen_at__lte=now - AWAY_AFTER).update(ready=False)
    race.starts_at = now + COUNTDOWN
    race.save()


def _next_step(race: Race) -> Callable[[Race], None] | None:
    now = timezone.now()
    if race.challenge:
        is_waiting = race.challenge.is_final or race.challenge.attempts.filter(UNDER_WAY).exists()
        return None if is_waiting else _finish
    entrants = entrants_of(race)
    if race.starts_at is None:
        return count_down if all_are_ready(entrants, now) and stock.has(race.game) else None
    if not has_enough(entrants, now):
        return _cancel_countdown
    if now >= race.starts_at + _TOO_LATE:
        return count_down
    return _deal if now >= race.starts_at else None


def _cancel_countdown(race: Race) -> None:
    race.starts_at = None
    race.save()


def _deal(race: Race) -> None:
    """Until this moment the race has no deal, so there is nothing that could leak."""
    seed = stock.take(race.game)
    if seed is None:
        _cancel_countdown(race)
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
