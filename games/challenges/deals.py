"""Checking a seed or a layout that a person has typed."""

from django.utils.translation import gettext as _
from zxcvbn import zxcvbn

from games import engine
from games.lib.errors import InvalidError
from games.models import Attempt, Challenge
from games.titles import bad_layout

_SAFE_GUESSES = 10**18
# zxcvbn takes seconds over a long text with many symbols that may stand for the same letter. So it
# is given the start of a seed, with one symbol for each letter.
_JUDGED_LENGTH = 32
_LIKE_SYMBOLS = str.maketrans("{[<!|@$+", "(((11457")


def read_layout(game: engine.Game, layout: bytes | str) -> engine.Board:
    """A layout that can be played. Raises `InvalidError`, in the caller's language."""
    try:
        board = engine.read_layout(game, layout)
    except engine.LayoutError as error:
        raise InvalidError("invalid", bad_layout(error)) from None
    if game.is_won(board):
        raise InvalidError("invalid", _("That layout is already won."))
    return board


def deal_warnings(challenge: Challenge) -> list[str]:
    """Warnings about the challenge's seed, and about its layout if it was given one."""
    warnings = seed_warnings(challenge)
    if challenge.is_layout:
        same = {"game": challenge.game, "deal": challenge.deal}
        others = (
            Challenge.objects.with_policy(is_public=True).filter(**same).exclude(pk=challenge.pk)
        )
        if other := others.first():
            warnings.append(_("This layout was used before, by the challenge %s.") % other.slug)
        elif challenge.dealt_board == challenge.rules.example:
            warnings.append(_("This layout is the teaching deal, whose solution is published."))
        elif Attempt.objects.filter(challenge=None, **same).exists():
            warnings.append(_("This layout was used before, in a practice game."))
    return warnings


def seed_warnings(challenge: Challenge) -> list[str]:
    """Warnings about the seed. Anyone who sees the cards can check guesses against them."""
    seed = challenge.seed
    warnings = []
    if _is_guessable(seed):
        warnings.append(
            _("This seed is guessable. Whoever finds it can study the deal before starting.")
        )
    others = (
        Challenge.objects.with_policy(is_public=True).filter(seed=seed).exclude(pk=challenge.pk)
    )
    if other := others.first():
        warnings.append(_("This seed was used before, by the challenge %s.") % other.slug)
    elif Attempt.objects.filter(seed=seed, challenge=None).exists():
        warnings.append(_("This seed was used before, in a practice game."))
    return warnings


def _is_guessable(seed: str) -> bool:
    # zxcvbn's word lists are English, so it overrates phrases in other languages.
    is_phrase = " " in seed or not seed.isascii()
    judged = seed[:_JUDGED_LENGTH].translate(_LIKE_SYMBOLS)
    return is_phrase or zxcvbn(judged)["guesses"] < _SAFE_GUESSES
