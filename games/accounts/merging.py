"""Merging a guest into the account that it signs in to."""

from collections.abc import Collection

from django.db import transaction

from games.lib import events
from games.models import Attempt, Challenge
from games.players.models import Player

from .ownership import RELATIONS, Merge


class WouldUnrankError(Exception):
    """The merge was not made, because it would unrank these attempts of the account."""

    def __init__(self, attempts: list[Attempt]) -> None:
        super().__init__()
        self.attempts = attempts


@transaction.atomic
def merge_guest(
    guest: Player, account: Player, *, may_unrank: Collection[str] = ()
) -> list[Challenge]:
    """Move a guest's games to an account. Return the challenges where an attempt lost its rank.

    Raises `WouldUnrankError` if one of the account's own attempts would lose its rank, unless the
    player has agreed to that and its id is in `may_unrank`.
    """
    both = Player.objects.filter(pk__in=[guest.pk, account.pk]).order_by("pk")
    if not all(player.is_active for player in both.select_for_update(no_key=True)):
        return []  # Another tab has merged this guest already.

    contested = account.attempts.filter(ranked=True, challenge__sightings__player=guest)
    at_risk = list(contested.select_related("challenge").order_by("started_at"))
    merge = Merge(guest, account)
    for relation in RELATIONS:
        if relation.merge and relation.needs_merging(guest):
            relation.merge(relation.rows_of(guest), merge)

    unranked = set(account.attempts.filter(pk__in=[each.pk for each in at_risk], ranked=False))
    if any(each.pk not in may_unrank for each in unranked):
        raise WouldUnrankError([each for each in at_risk if each in unranked])
    guest.is_active = False
    guest.merged_into = account
    guest.save()
    events.publish(events.AccessChanged(account.pk))
    return merge.unranked


@transaction.atomic
def attempts_lost_by_merging(guest: Player, account: Player) -> list[Attempt]:
    """The account's attempts that a merge would unrank. It tries the merge, and rolls it back."""
    try:
        merge_guest(Player.objects.get(pk=guest.pk), account)
    except WouldUnrankError as error:
        return error.attempts
    transaction.set_rollback(True)
    return []
