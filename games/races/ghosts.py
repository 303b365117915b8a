"""Racing the replay of an earlier game."""

import secrets

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.engine import Status
from games.lib.errors import ConflictError, ForbiddenError, NotFoundError
from games.models import Attempt, Challenge, GhostRace
from games.play import access, attempts
from games.players.models import Player

_CANDIDATES = 50


def get_ghost(viewer: Player | None, attempt_id: str) -> Attempt:
    """A game that is over, whose replay the viewer may see, and whose deal is no secret."""
    ghost = access.view_history(viewer, attempt_id).attempt
    if ghost.is_playing:
        raise ConflictError("playing", _("A game can be raced once it is over."))
    if not access.solver_may_name_moves(ghost):
        raise ForbiddenError("not_final", _("A game can be raced once its challenge is final."))
    return ghost


def pick(viewer: Player | None, game: str) -> Attempt:
    if ghost := find(viewer, game):
        return ghost
    raise NotFoundError(_("There is no ghost of this game yet. Win a practice deal to make one."))


def find(viewer: Player | None, game: str) -> Attempt | None:
    """Find a person's recent win, preferably a ranked one of a deal that is new to the viewer."""
    secret = Challenge.objects.not_final().values("deal")
    wins = (
        Attempt.objects.discoverable_by(viewer)
        .filter(
            Q(private=False) | Q(player=viewer),
            game=game,
            status=Status.WON,
            by_bot=False,
            withheld=False,
        )
        .exclude(deal__in=secret)
    )
    seen = viewer.attempts.values("seed") if viewer else []
    fresh = wins.exclude(seed__in=seen)
    for among in (fresh.filter(ranked=True), fresh, wins):
        if recent := list(among.order_by("-id")[:_CANDIDATES]):
            return secrets.choice(recent)
    return None


@transaction.atomic
def start(player: Player, ghost: Attempt) -> Attempt:
    attempt = attempts.start_again(player, ghost)
    GhostRace.objects.create(attempt=attempt, ghost=ghost)
    return attempt


def raced_by(attempt: Attempt) -> Attempt | None:
    race = GhostRace.objects.select_related("ghost__player").filter(attempt=attempt).first()
    return race.ghost if race else None
