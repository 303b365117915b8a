"""Merging a guest into the account that it signs in to."""

from django.db import transaction

from games.lib import events
from games.models import Challenge
from games.players.models import Player

from .ownership import RELATIONS, Merge


@transaction.atomic
def merge_guest(guest: Player, account: Player) -> list[Challenge]:
    """Move a guest's games to an account. Return the challenges where an attempt lost its rank."""
    both = Player.objects.filter(pk__in=[guest.pk, account.pk]).order_by("pk")
    if not all(player.is_active for player in both.select_for_update(no_key=True)):
        return []  # Another tab has merged this guest already.

    merge = Merge(guest, account)
    for relation in RELATIONS:
        if relation.merge:
            relation.merge(relation.rows_of(guest), merge)
    guest.is_active = False
    guest.merged_into = account
    guest.save()
    events.publish(events.AccessChanged(account.pk))
    return merge.unranked
