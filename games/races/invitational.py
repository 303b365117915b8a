"""Races for a fixed list of players, such as a tournament's live rounds.

Nobody else can join, and nobody has to get ready. Everyone on the list is dealt in, so a latecomer
plays with the clock already running. The caller decides who may do these things.
"""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib import events
from games.lib.errors import ConflictError
from games.models import Entrant, Race
from games.models.race import AWAY_AFTER
from games.play import attempts
from games.players.models import Player

from . import lifecycle, lobby

MAX_RACERS = 256


@transaction.atomic
def create(race: Race, player_ids: Collection[int]) -> Race:
    """Store a new race for these players. It starts at its `due_at`, or when it is started."""
    race.invitational, race.listed = True, False
    race.save(force_insert=True)
    return set_players(race, player_ids)


@transaction.atomic
def set_players(race: Race, player_ids: Collection[int]) -> Race:
    """Make these players the list. A race that has started is left as it is."""
    if len(player_ids) > MAX_RACERS:
        raise ConflictError("full", _("A live round takes at most %d players.") % MAX_RACERS)
    race = lifecycle.lock_race(race)
    if race.challenge:
        return race
    listed = set(race.entrants.values_list("player", flat=True))
    race.entrants.filter(player__in=listed.difference(player_ids)).delete()
    away_since = timezone.now() - AWAY_AFTER
    Entrant.objects.bulk_create(
        Entrant(race=race, player_id=key, ready=True, seen_at=away_since)
        for key in dict.fromkeys(player_ids)
        if key not in listed
    )
    events.publish(events.RaceChanged(race.pk))
    return race


@transaction.atomic
def add_latecomers(race: Race, players: Collection[Player]) -> None:
    """Deal these players into a running race, unless they have seen its cards."""
    race = lifecycle.lock_race(race)
    if race.challenge is None or race.challenge.is_final:
        return
    seen = set(race.challenge.sightings.values_list("player", flat=True))
    new = [each for each in players if each.pk not in seen]
    attempts.start_together(new, race.challenge)
    away_since = timezone.now() - AWAY_AFTER
    absent = (Entrant(race=race, player=each, ready=True, seen_at=away_since) for each in new)
    Entrant.objects.bulk_create(absent, ignore_conflicts=True)
    events.publish(events.RaceChanged(race.pk))


@transaction.atomic
def change(race: Race, **fields: object) -> Race:
    """Set such fields as `game`, `by`, `time_limit` and `due_at`, before the race starts."""
    race = lobby.lock_lobby(race)
    for name, value in fields.items():
        setattr(race, name, value)
    if fields.keys() & {"game", "due_at"}:
        race.starts_at = None
    race.save()
    return lobby.publish_change(race)


@transaction.atomic
def start(race: Race) -> Race:
    """Begin the countdown, whoever has come, as soon as there is a deal. A repeat does nothing."""
    race = lifecycle.lock_race(race)
    if race.starts_at is None:
        race.due_at = timezone.now() + lifecycle.COUNTDOWN
        race.save()
    return lobby.publish_change(race)


@transaction.atomic
def end(race: Race) -> Race:
    """Make a running race final at once. Games under way expire with their progress."""
    race = lifecycle.lock_race(race)
    if race.challenge and not race.challenge.is_final:
        lifecycle.finish(race)
        events.publish(events.RaceChanged(race.pk))
    return race


@transaction.atomic
def discard(race: Race) -> None:
    """Delete a race that has not started, and close its sockets."""
    race = lobby.lock_lobby(race)
    events.publish(events.RaceChanged(race.pk))
    race.delete()
