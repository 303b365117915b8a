"""Who may see what of an attempt. Pages, the API and sockets all go through `views_of`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum

from django.utils import timezone
from django.utils.translation import gettext as _

from games.lib.errors import ForbiddenError, NotFoundError
from games.models import Attempt, Sighting, Viewing
from games.models.attempt import ID_PATTERN, UNDER_WAY
from games.players.models import Player

from . import endings
from .secrecy import secret_challenges


class Sight(IntEnum):
    """How much of an attempt someone may see. Each level includes those below it."""

    SCORE = 1
    """Its player, progress, moves and clock."""
    CARDS = 2
    """The board as it stands, and each action as it happens."""
    HISTORY = 3
    """Every earlier action."""


@dataclass(frozen=True)
class View:
    attempt: Attempt
    sight: Sight
    is_player: bool
    viewer: Player | None

    @property
    def shows_cards(self) -> bool:
        return self.sight >= Sight.CARDS


def views_of(
    viewer: Player | None, attempts: Sequence[Attempt], *, is_shown: bool = True
) -> list[View]:
    """The spectating rules: the attempts that this viewer may know of, and how much of each.

    A look at cards that are still secret is recorded, unless the caller is only choosing.
    """
    viewer_id = viewer.pk if viewer else None
    secret = {
        attempt: attempt.challenge_id
        for attempt in attempts
        if attempt.player_id != viewer_id and attempt.challenge and not attempt.challenge.is_final
    }
    spent = _rank_spent(viewer, set(secret.values())) if viewer and secret else set()

    clubs = {attempt.challenge.club_id for attempt in attempts if attempt.challenge} - {None}
    if viewer and clubs:
        clubs -= set(viewer.memberships.values_list("club", flat=True))

    views = []
    for attempt in attempts:
        is_player = attempt.player_id == viewer_id
        challenge = attempt.challenge
        if (attempt.private and not is_player) or (challenge and challenge.club_id in clubs):
            continue
        if attempt not in secret:
            sight = Sight.HISTORY
        elif viewer and challenge and challenge.pk in spent and not challenge.is_race:
            sight = Sight.HISTORY if viewer.is_staff else Sight.CARDS
        else:
            sight = Sight.SCORE
        views.append(View(attempt, sight, is_player, viewer))

    seen = [view.attempt for view in views if view.shows_cards and view.attempt in secret]
    if viewer and seen and is_shown:
        _record(viewer, seen)
    return views


def view_attempt(viewer: Player | None, attempt_id: str) -> View:
    """Fetch one attempt in order to show it. One that is hidden looks the same as none."""
    found = Attempt.objects.select_related("player", "challenge").filter(pk=attempt_id)
    attempts = list(found) if re.fullmatch(ID_PATTERN, attempt_id) else []
    if attempts and attempts[0].is_overdue(timezone.now()):
        endings.expire_overdue(Attempt.objects.filter(pk=attempt_id))
        attempts = list(found.all())
    return first_view(viewer, attempts)


def first_view(viewer: Player | None, attempts: Sequence[Attempt]) -> View:
    for view in views_of(viewer, attempts):
        return view
    raise NotFoundError(_("There is no such game."))


def view_history(viewer: Player | None, attempt_id: str) -> View:
    """Fetch one attempt in order to show its earlier moves."""
    view = view_attempt(viewer, attempt_id)
    if view.sight < Sight.HISTORY:
        raise ForbiddenError("not_final", _("Replays are shown once the challenge is final."))
    return view


def solver_may_name_moves(attempt: Attempt) -> bool:
    """Whether the solver may name moves of this attempt's deal, however the deal was come by."""
    return not secret_challenges(attempt.game, attempt.deal).exists()


def may_see_chart(view: View) -> bool:
    """Whether the viewer may see how a finished game's moves measured up."""
    if view.sight < Sight.HISTORY:
        return False
    # Any game of a secret deal is a guide to it, so the viewer must have no ranked attempt left.
    challenges = secret_challenges(view.attempt.game, view.attempt.deal)
    secret = set(challenges.values_list("pk", flat=True))
    return not secret or (view.viewer is not None and secret <= _rank_spent(view.viewer, secret))


def _rank_spent(player: Player, challenges: Collection[int | None]) -> set[int]:
    """Those of these challenges where the player's ranked attempt has ended or been given up."""
    under_way = player.attempts.filter(UNDER_WAY, ranked=True, challenge__in=challenges)
    sightings = Sighting.objects.filter(player=player, challenge__in=challenges)
    spent = sightings.exclude(challenge__in=under_way.values("challenge"))
    # In golf there is another attempt to come, until it closes or the player gives the rest up.
    spent = spent.exclude(
        how=Sighting.How.STARTED, challenge__golf=True, challenge__closes_at__gt=timezone.now()
    )
    return set(spent.values_list("challenge", flat=True))


def _record(viewer: Player, attempts: list[Attempt]) -> None:
    """Read first, so that a look that is already on record does not wait for the write lock."""
    known = set(viewer.viewings.filter(attempt__in=attempts).values_list("attempt", flat=True))
    new = [Viewing(attempt=each, viewer=viewer) for each in attempts if each.pk not in known]
    Viewing.objects.bulk_create(new, ignore_conflicts=True)
