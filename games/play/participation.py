"""What a player has done in each challenge, for the buttons and results that lists show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.challenges import eligibility
from games.engine import Status
from games.lib.prepared import prepared
from games.models import Attempt, Challenge, policy_is
from games.models.attempt import UNDER_WAY
from games.players.models import Player


@dataclass
class Participation:
    next_is_ranked: bool
    needs_account: bool
    needs_entry: bool
    """Whether it is a round of a tournament that the player is not in."""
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

    @property
    def mark(self) -> Literal["", "under-way", "held", "won", "played"]:
        """How the ranked attempt stands, as a CSS class. A void win is only a game played."""
        attempt = self.ranked_attempt
        if attempt is None:
            return ""
        if attempt.is_playing:
            return "under-way"
        if attempt.public_ruling == "held":
            return "held"
        return "won" if attempt.status == Status.WON and not attempt.is_held_or_void else "played"

    @property
    def has_won(self) -> bool:
        return self.mark == "won"

    @property
    def is_left_to_play(self) -> bool:
        """Whether a ranked game can be started or finished."""
        return self.next_is_ranked or self.mark == "under-way"


@prepared
def _games_played_daily(player_id: int, challenge_ids: tuple[int, ...]) -> QuerySet[Challenge, str]:
    """Those of these challenges' games in which the player has played a ranked daily."""
    played = Attempt.objects.filter(
        policy_is("challenge", earns_points=True),
        player=player_id,
        challenge__gt=0,  # This skips the practice games in the index.
        game=OuterRef("game"),
        ranked=True,
    )
    found = Challenge.objects.filter(Exists(played), pk__in=challenge_ids)
    return found.values_list("game", flat=True)


@prepared
def _attempts(player_id: int, challenge_ids: tuple[int, ...]) -> QuerySet[Attempt]:
    """Of several attempts at one challenge, the ranked one that counts comes last."""
    own = Attempt.objects.filter(player=player_id, challenge__in=challenge_ids)
    return own.filter(UNDER_WAY | Q(ranked=True)).order_by("ranked", "-withheld", "active_at")


def participations_of(
    player: Player | None, challenges: Sequence[Challenge]
) -> list[Participation]:
    """One for each challenge, in the same order."""
    ids = tuple(each.pk for each in challenges)
    sightings = eligibility.sightings_of(player, *challenges)
    one_of_each_game = tuple({each.game: each.pk for each in challenges}.values())
    games_played = _games_played_daily(player.pk, one_of_each_game) if player else []
    attempts = _attempts(player.pk, ids) if player else []
    found = {
        each.pk: Participation(
            next_is_ranked=eligibility.may_start_ranked(each, sightings.get(each.pk)),
            needs_account=eligibility.needs_account(player, each),
            needs_entry=eligibility.needs_entry(player, each),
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
