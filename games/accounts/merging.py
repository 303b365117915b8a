"""Merging a guest into the account that it signs in to."""

from django.db import transaction

from games.clubs import clubs
from games.lib import events
from games.models import Attempt, Challenge, Sighting
from games.models.attempt import UNDER_WAY, lock_attempts
from games.models.race import lock_lobbies
from games.play import endings, results
from games.players.models import Player


@transaction.atomic
def merge_guest(guest: Player, account: Player) -> list[Challenge]:
    """Move a guest's games to an account. Returns the challenges where an attempt lost its rank."""
    both = Player.objects.filter(pk__in=[guest.pk, account.pk]).order_by("pk")
    if not all(player.is_active for player in both.select_for_update(no_key=True)):
        return []  # Another tab has merged this guest already.

    clubs.hand_over(guest, account)
    _move_entries(guest, account)
    Challenge.objects.filter(pk__in=guest.sightings.values("challenge")).revise()
    lock_attempts(Attempt.objects.filter(player__in=[guest, account]))
    stays: list[Challenge] = []
    unranked: list[Challenge] = []
    if guest.is_bot != account.is_bot:  # No result passes between people's boards and bots'.
        for attempt in guest.attempts.filter(ranked=True):
            assert attempt.challenge
            if attempt.challenge.is_final:
                stays.append(attempt.challenge)
            else:
                endings.withdraw(attempt)
                unranked.append(attempt.challenge)

    for sighting in guest.sightings.exclude(challenge__in=stays).select_related("challenge"):
        challenge = sighting.challenge
        rival = account.sightings.filter(challenge=challenge).first()
        if rival:
            later = sighting if sighting.at >= rival.at else rival
            forfeit = Attempt.objects.filter(player=later.player, challenge=challenge, ranked=True)
            if challenge.is_final and forfeit.exists():
                stays.append(challenge)  # Final boards never change: the guest's row stays.
                continue
            if challenge.golf and _pool_golf(rival if later is sighting else sighting, later):
                forfeit = forfeit.none()
            for attempt in forfeit:
                endings.withdraw(attempt)
                unranked.append(challenge)
            later.delete()
        if not challenge.is_final:
            events.publish(events.ResultsChanged(challenge.pk))

    guest.sightings.exclude(challenge__in=stays).update(player=account)
    guest.attempts.exclude(ranked=True, challenge__in=stays).update(player=account)
    for key in set(account.attempts.filter(golf=True).values_list("challenge", flat=True)):
        results.choose_best(account.pk, key)
    _end_rehearsals(account)
    guest.repairs.exclude(day__in=account.repairs.values("day")).update(player=account)
    guest.reports.filter(attempt__player=account).update(player=account)
    guest.pars.update(set_by=account)
    guest.viewings.exclude(attempt__viewings__viewer=account).update(viewer=account)
    guest.is_active = False
    guest.merged_into = account
    guest.save()
    events.publish(events.AccessChanged(account.pk))
    return unranked


def _pool_golf(first: Sighting, later: Sighting) -> bool:
    """Whether both sides' attempts count. If either has given up the rest, so has the account."""
    if later.how != Sighting.How.STARTED:
        Sighting.objects.filter(pk=first.pk).update(how=later.how)
    return first.player.attempts.filter(challenge=first.challenge_id, ranked=True).exists()


def _move_entries(guest: Player, account: Player) -> None:
    for race in lock_lobbies(guest):
        events.publish(events.RaceChanged(race.pk))
    guest.entries.filter(race__entrants__player=account).delete()
    guest.entries.update(player=account)


def _end_rehearsals(player: Player) -> None:
    """An unranked game beside a ranked one of the same deal could try its moves out first."""
    playing = player.attempts.filter(UNDER_WAY)
    contested = playing.filter(ranked=True).values("challenge")
    for attempt in playing.filter(ranked=False, challenge__in=contested):
        endings.resign(attempt)
