"""Where a player stands with a challenge, for the buttons that offer it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from games.models import Attempt, Challenge, Sighting
from games.models.attempt import UNDER_WAY
from games.players.models import Player


@dataclass
class Participation:
    next_is_ranked: bool
    is_newcomer: bool = True
    """Whether the player has yet to play a ranked daily of this game."""
    under_way: Attempt | None = None
    result: Attempt | None = None
    """The ranked attempt, once it has ended. In golf, the best."""
    struck: Attempt | None = None
    """The latest that is held or void."""
    needs_account: bool = False


def participations_of(
    player: Player | None, challenges: Sequence[Challenge]
) -> list[Participation]:
    found = {each.pk: Participation(each.takes_ranked) for each in challenges}
    for each in challenges:
        is_guest = player is None or player.is_guest
        found[each.pk].needs_account = each.accounts_only and is_guest and not each.is_final
    if player:
        golf = {each.pk for each in challenges if each.golf}
        for sighting in Sighting.objects.filter(player=player, challenge__in=challenges):
            if sighting.challenge_id not in golf or sighting.how != Sighting.How.STARTED:
                found[sighting.challenge_id].next_is_ranked = False
        dailies = player.attempts.filter(ranked=True, challenge__day__isnull=False)
        known = set(dailies.values_list("game", flat=True).distinct())
        for each in challenges:
            found[each.pk].is_newcomer = each.game not in known
        now = timezone.now()
        mine = player.attempts.filter(UNDER_WAY | Q(ranked=True), challenge__in=challenges)
        for attempt in mine.order_by("ranked", "-withheld", "active_at"):
            participation = found[attempt.challenge_id or 0]
            if not attempt.is_playing:
                participation.result = attempt
                participation.struck = attempt if attempt.is_struck else participation.struck
            elif not attempt.is_overdue(now):
                participation.under_way = attempt
    return list(found.values())
