"""Who may play a challenge ranked.

A player's first sight of the cards is stored as a `Sighting`. Only a player who has none can start
a ranked attempt. That one rule covers second attempts, giving up to watch, previews by staff and
merged guests. A challenge that allows retries also admits those who saw the cards by playing.
"""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.lib import events
from games.lib.errors import ConflictError, ForbiddenError
from games.lib.prepared import insert, prepared
from games.models import Challenge, Entry, Phase, Sighting
from games.models.attempt import UNDER_WAY
from games.players.models import Player


def may_start_ranked(challenge: Challenge, sighting: Sighting | None) -> bool:
    """Whether the player with this sighting, or with none, would start a ranked attempt now."""
    return challenge.takes_ranked and (sighting is None or may_retry(challenge, sighting))


def may_retry(challenge: Challenge, sighting: Sighting) -> bool:
    """Whether a player who has seen the cards has more ranked attempts while it is open."""
    return challenge.policy.allows_retries and sighting.how == Sighting.How.STARTED


def with_no_ranked_attempt_left(player: Player, challenge_ids: Collection[int]) -> set[int]:
    """Those of these challenges where the player has no ranked attempt under way or to come."""
    under_way = player.attempts.filter(UNDER_WAY, ranked=True, challenge__in=challenge_ids)
    seen = player.sightings.filter(challenge__in=challenge_ids).select_related("challenge")
    return {
        each.challenge_id
        for each in seen.exclude(challenge__in=under_way.values("challenge"))
        if not may_retry(each.challenge, each)
        or each.challenge.phase in (Phase.CLOSED, Phase.FINAL)
    }


def needs_account(player: Player | None, challenge: Challenge) -> bool:
    is_guest = player is None or player.is_guest
    return challenge.accounts_only and is_guest and not challenge.is_final


def needs_entry(player: Player | None, challenge: Challenge) -> bool:
    """Whether it is a round under way of a tournament that the player is not in, or is out of."""
    if not challenge.policy.has_tournament or challenge.is_final:
        return False
    entries = Entry.objects.still_in().filter(tournament__rounds__challenge=challenge)
    return player is None or not entries.filter(player=player).exists()


def check_admitted(player: Player | None, challenge: Challenge) -> None:
    if needs_entry(player, challenge):
        message = _("Until this round is final, it is only for those who are in its tournament.")
        raise ForbiddenError("not_entered", message)
    if needs_account(player, challenge):
        raise ForbiddenError("accounts_only", _("This challenge is for accounts. Sign up first."))


def why_unranked(challenge: Challenge) -> str:
    """What to tell a player who was offered a ranked attempt, and can no longer have one."""
    if challenge.annulled:
        reason = _("“%s” has been annulled, so a game of it would be unranked. Nothing was dealt.")
    elif challenge.phase is Phase.OPEN:
        reason = _(
            "You have seen the cards of “%s”, so a game would be unranked. Nothing was dealt."
        )
    else:
        reason = _("“%s” has closed, so a game of it would be unranked. Nothing was dealt.")
    return reason % challenge


def check_opened(challenge: Challenge) -> None:
    if challenge.phase is Phase.UPCOMING:
        raise ConflictError("not_open", _("This challenge has not opened yet."))


def check_not_being_raced(challenge: Challenge) -> None:
    if challenge.is_being_raced:
        raise ConflictError("racing", _("This deal is being raced. Wait until the race is over."))


@prepared
def _sightings(player_id: int, challenge_ids: tuple[int, ...]) -> QuerySet[Sighting]:
    return Sighting.objects.filter(player=player_id, challenge__in=challenge_ids)


def sightings_of(player: Player | None, *challenges: Challenge) -> dict[int, Sighting]:
    """The player's sightings of these challenges, by each challenge's id."""
    found = _sightings(player.pk, tuple(each.pk for each in challenges)) if player else []
    return {each.challenge_id: each for each in found}


def record_sighting(
    player: Player, challenge: Challenge, how: Sighting.How
) -> tuple[Sighting, bool]:
    """Record that the player may see the cards. Return the sighting, and whether it is new."""
    sighting = Sighting(player=player, challenge=challenge, how=how)
    if not insert(sighting, ignore_conflicts=True):
        return sightings_of(player, challenge)[challenge.pk], False
    events.publish(events.SightChanged(player.pk))
    return sighting, True


def give_up_remaining_attempts(player: Player, challenge: Challenge) -> None:
    sighting, _is_new = record_sighting(player, challenge, Sighting.How.GAVE_UP)
    if may_retry(challenge, sighting):
        sighting.how = Sighting.How.GAVE_UP
        sighting.save(update_fields=["how"])
        events.publish(events.SightChanged(player.pk))
