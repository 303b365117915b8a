"""The part of a merge that moves attempts, and decides which of two at one challenge is ranked."""

from games.challenges import eligibility
from games.lib import events
from games.models import Attempt, Challenge, Sighting
from games.models.attempt import UNDER_WAY, lock_attempts
from games.play import endings, results
from games.players.models import Player


def merge_games(guest: Player, account: Player) -> list[Challenge]:
    """Move the guest's attempts and sightings. Return the challenges where one lost its rank.

    A final leaderboard never changes, so a result that would change one stays with the guest.
    """
    Challenge.objects.filter(pk__in=guest.sightings.values("challenge")).revise()
    lock_attempts(Attempt.objects.filter(player__in=[guest, account]))

    left_behind: list[Challenge] = []
    unranked: list[Challenge] = []
    if guest.is_bot != account.is_bot:  # People and bots have separate leaderboards.
        for attempt in guest.attempts.filter(ranked=True):
            assert attempt.challenge
            if attempt.challenge.is_final:
                left_behind.append(attempt.challenge)
            else:
                endings.withdraw(attempt)
                unranked.append(attempt.challenge)

    for sighting in guest.sightings.exclude(challenge__in=left_behind).select_related("challenge"):
        challenge = sighting.challenge
        if accounts_sighting := account.sightings.filter(challenge=challenge).first():
            first, later = sorted([accounts_sighting, sighting], key=lambda each: each.at)
            forfeited = later.player.attempts.filter(challenge=challenge, ranked=True)
            if challenge.is_final and forfeited.exists():
                left_behind.append(challenge)
                continue
            if not (challenge.policy.allows_retries and _pool_retries(first, later)):
                for attempt in forfeited:
                    endings.withdraw(attempt)
                    unranked.append(challenge)
            later.delete()
        if not challenge.is_final:
            events.publish(events.ResultsChanged(challenge.pk))

    guest.sightings.exclude(challenge__in=left_behind).update(player=account)
    guest.attempts.exclude(ranked=True, challenge__in=left_behind).update(player=account)
    with_retries = Challenge.objects.with_policy(allows_retries=True)
    for challenge in with_retries.filter(pk__in=account.attempts.values("challenge")):
        results.choose_best(account.pk, challenge.pk)
    _resign_unranked_duplicates(account)
    return unranked


def _pool_retries(first: Sighting, later: Sighting) -> bool:
    """Return whether the attempts of both players stay ranked.

    If either player has given up further attempts, the account has given them up too.
    """
    if not eligibility.may_retry(later.challenge, later):
        Sighting.objects.filter(pk=first.pk).update(how=later.how)
    return first.player.attempts.filter(challenge=first.challenge_id, ranked=True).exists()


def _resign_unranked_duplicates(player: Player) -> None:
    """An unranked game beside a ranked one of the same deal could be used to try moves out."""
    playing = player.attempts.filter(UNDER_WAY)
    contested = playing.filter(ranked=True).values("challenge")
    for attempt in playing.filter(ranked=False, challenge__in=contested):
        endings.resign(attempt)
