"""Merging a guest into the account that it signs in to."""

from django.db import transaction

from games import events
from games.models import Attempt, Challenge, Sighting
from games.players.models import Player

from . import endings


@transaction.atomic
def merge_guest(guest: Player, account: Player) -> list[Challenge]:
    """Move a guest's games to an account. Returns the challenges where an attempt lost its rank."""
    both = Player.objects.select_for_update().filter(pk__in=[guest.pk, account.pk]).order_by("pk")
    if not all(player.is_active for player in both):
        return []  # Another tab has merged this guest already.

    stays: list[Challenge] = []
    unranked: list[Challenge] = []
    for sighting in guest.sightings.select_related("challenge"):
        challenge = sighting.challenge
        rival = account.sightings.filter(challenge=challenge).first()
        if rival and challenge.is_final:
            stays.append(challenge)  # Final boards never change: the guest's row stays as it is.
        elif rival:
            later = sighting if sighting.at >= rival.at else rival
            if _forfeit(later):
                unranked.append(challenge)
        if not challenge.is_final:
            events.publish(events.ResultsChanged(challenge.pk))

    guest.sightings.exclude(challenge__in=stays).update(player=account)
    guest.attempts.exclude(ranked=True, challenge__in=stays).update(player=account)
    guest.viewings.exclude(attempt__viewings__viewer=account).update(viewer=account)
    guest.is_active = False
    guest.merged_into = account
    guest.save()
    events.publish(events.AccessChanged(account.pk))
    return unranked


def _forfeit(sighting: Sighting) -> bool:
    """Drop the later of two sightings, and say whether a ranked attempt went with it."""
    attempt = Attempt.objects.filter(
        player=sighting.player_id, challenge=sighting.challenge_id, ranked=True
    ).first()
    if attempt:
        endings.withdraw(attempt)
    sighting.delete()
    return attempt is not None
