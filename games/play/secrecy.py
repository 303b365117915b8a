"""Refusing practice on the deal, or on a position, of a challenge that is still running.

Games of one family can have the same layout and the same moves, as Montana and Rush Hour do. So a
layout is secret in its whole family. A seed deals other cards in each game.
"""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games import engine
from games.lib.errors import ConflictError
from games.models import Attempt, Challenge, LoggedAction, Phase
from games.models.attempt import checksum_of

from . import action_log


def refuse_deal_in_play(game: str, seed: str, deal: str) -> None:
    if _in_play(game).filter(game=game, seed=seed).exists():
        raise ConflictError(
            "seed_in_play", _("That seed belongs to a challenge that is still running.")
        )
    if _in_play(game).filter(deal=deal).exists():
        raise _layout_in_play()


def refuse_position_in_play(game: str, board: engine.Board) -> None:
    """Refuse a board that anyone has reached in a challenge under way. This scans their logs."""
    checksum = checksum_of(engine.format_board(board))
    games = Attempt.objects.filter(challenge__in=_in_play(game)).values("pk")
    alike = LoggedAction.objects.filter(Q(checksum=checksum) | Q(checksum=None), attempt__in=games)
    for key in list(alike.values_list("attempt", flat=True).distinct()):
        for attempt in Attempt.objects.filter(pk=key):
            if any(each.board == board for each in action_log.positions_of(attempt)):
                raise _layout_in_play()


def secret_challenges(game: str, deal: str) -> QuerySet[Challenge]:
    return Challenge.objects.not_final().filter(game__in=_family_of(game), deal=deal)


def _in_play(game: str) -> QuerySet[Challenge]:
    return Challenge.objects.in_phase(Phase.OPEN, Phase.CLOSED).filter(game__in=_family_of(game))


def _family_of(game: str) -> list[str]:
    family = engine.get_game(game).family
    return [name for name, each in engine.GAMES.items() if each.family == family]


def _layout_in_play() -> ConflictError:
    return ConflictError(
        "layout_in_play", _("That layout comes from a challenge that is still running.")
    )
