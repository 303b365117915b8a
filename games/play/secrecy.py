"""Refusing practice on the deal, or on a position, of a challenge that is still running.

Games of one family can have the same layout and the same moves, as Montana and Rush Hour do. So a
layout is secret in its whole family. A seed deals other cards in each game.
"""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games import engine
from games.lib.errors import ConflictError
from games.models import Attempt, Challenge, Phase
from games.players import browsers
from games.players.models import Player

from . import action_log

_LIKE_A_DEAL = 10
"""How many cards at their dealt places make a board a position of that deal.

An unrelated board has about one, and ten less than once in 100,000 tries. With a lower number,
refusals would show where the cards are to somebody who guessed for long enough.
"""
_LIKE_A_POSITION = 3 / 4
"""The share of the cards that makes two positions alike. Sorted cards often agree by chance."""
_OWN_GAMES = 20


def refuse_deal_in_play(game: str, seed: str, deal: str) -> None:
    if _in_play(game).filter(game=game, seed=seed).exists():
        raise ConflictError(
            "seed_in_play", _("That seed belongs to a challenge that is still running.")
        )
    if _in_play(game).filter(deal=deal).exists():
        raise _layout_in_play()


def refuse_position_in_play(player: Player, game: str, board: engine.Board) -> None:
    """Refuse a board that is like a running challenge's deal, or like the player's game of one.

    Other people's games are not read, so the cost does not depend on how many are playing.
    """
    deals = dict(_in_play(game).values_list("pk", "deal"))
    if any(_cards_in_common(board, deal.split()) >= _LIKE_A_DEAL for deal in deals.values()):
        raise _layout_in_play()
    # Signing out does not make somebody else of a player.
    players = [player.pk, *browsers.sharing_with(player).values_list("pk", flat=True)[:_OWN_GAMES]]
    own = Attempt.objects.filter(player__in=players, challenge__in=deals, seq__gt=0)
    for attempt in own.order_by("-ranked", "-active_at")[:_OWN_GAMES]:
        enough = _LIKE_A_POSITION * attempt.rules.cards
        positions = action_log.positions_of(attempt)
        if any(_cards_in_common(board, each.board) >= enough for each in positions):
            raise _layout_in_play()


def secret_challenges(game: str, deal: str) -> QuerySet[Challenge]:
    return Challenge.objects.not_final().filter(game__in=_family_of(game), deal=deal)


def _cards_in_common(board: Sequence[str], other: Sequence[str]) -> int:
    """How many cards lie at the same place in both."""
    if len(board) != len(other):
        return 0
    return sum(card == same != engine.GAP for card, same in zip(board, other, strict=True))


def _in_play(game: str) -> QuerySet[Challenge]:
    return Challenge.objects.in_phase(Phase.OPEN, Phase.CLOSED).filter(game__in=_family_of(game))


def _family_of(game: str) -> list[str]:
    family = engine.get_game(game).family
    return [name for name, each in engine.GAMES.items() if each.family == family]


def _layout_in_play() -> ConflictError:
    return ConflictError(
        "layout_in_play", _("That layout comes from a challenge that is still running.")
    )
