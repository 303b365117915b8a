"""What a player has done in each challenge, for the buttons and results that lists show."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from games.challenges import eligibility
from games.models import Attempt, Challenge, Sighting, policy_is
from games.models.attempt import UNDER_WAY
from games.players.models import Player


@dataclass
class Participation:
    next_is_ranked: bool
    needs_account: bool
    is_newcomer: bool
    """Whether the player has yet to play a ranked daily of this game."""
    under_way: Attempt | None = None
    result: Attempt | None = None
    """The ranked attempt, once it has ended. Of several, it is the best."""
    held_or_void: Attempt | None = None
    """The latest attempt that is held or void."""

    @property
    def ranked_attempt(self) -> Attempt | None:
        """The result or, if there is none yet, the ranked attempt under way."""
        return self.result or (self.under_way if self.under_way and self.under_way.ranked else None)


def participations_of(
    player: Player | None, challenges: Sequence[Challenge]
) -> list[Participation]:
    """One for each challenge, in the same order."""
    sightings: dict[int, Sighting] = {}
    games_played: set[str] = set()
    attempts: list[Attempt] = []
    if player:
        seen = player.sightings.filter(challenge__in=challenges)
        sightings = {each.challenge_id: each for each in seen}
        dailies = player.attempts.filter(policy_is("challenge", earns_points=True), ranked=True)
        games_played = set(dailies.values_list("game", flat=True).distinct())
        own = player.attempts.filter(UNDER_WAY | Q(ranked=True), challenge__in=challenges)
        # Later rows replace earlier ones below, so the ranked attempt that counts comes last.
        attempts = list(own.order_by("ranked", "-withheld", "active_at"))

    found = {
        each.pk: Participation(
            next_is_ranked=eligibility.may_start_ranked(each, sightings.get(each.pk)),
            needs_account=eligibility.needs_account(player, each),
            is_newcomer=each.game not in games_played,
        )
        for each in challenges
    }
    now = timezone.now()
    for attempt in attempts:
        participation = found[attempt.challenge_id or 0]
        if not attempt.is_playing:
            participation.result = attempt
            participation.held_or_void = (
                attempt if attempt.is_held_or_void else participation.held_or_void
            )
        elif not attempt.is_overdue(now):
            participation.under_way = attempt
    return list(found.values())
