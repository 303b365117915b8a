"""Creating, changing and finding challenges."""

import re
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _
from zxcvbn import zxcvbn

from games import engine, events
from games.cluster.locks import take_turns
from games.errors import InvalidError, NotFoundError
from games.models import Attempt, Challenge
from games.models.attempt import UNDER_WAY
from games.models.challenge import is_daily_slug
from games.players.models import Player, in_sight_of
from games.titles import bad_layout

from . import endings

DEFAULT_LENGTH = timedelta(hours=24)
_SAFE_GUESSES = 10**18


def get_challenge(slug: str, viewer: Player | None = None) -> Challenge:
    """To anyone but its members, a club's challenge looks the same as none."""
    is_slug = re.fullmatch(r"[-\w]+", slug, re.ASCII)
    found = Challenge.objects.filter(in_sight_of(viewer), slug=slug)
    challenge = found.first() if is_slug else None
    if challenge is None:
        raise NotFoundError(_("There is no such challenge."))
    return challenge


@transaction.atomic
def save_challenge(challenge: Challenge) -> None:
    """Store a new or edited challenge, and bring what depends on it up to date."""
    take_turns(challenge.lock_name)
    challenge.full_clean()
    if challenge.pk and not Challenge.objects.filter(pk=challenge.pk, deal=challenge.deal).exists():
        challenge.sightings.all().delete()  # Nobody has seen the new cards.
    challenge.save()

    timed = challenge.attempts.filter(UNDER_WAY, deadline__isnull=False)
    moved = timed.exclude(deadline=challenge.final_at)
    endings.hold_still(moved)
    for key in moved.values_list("pk", flat=True):
        events.publish(events.AttemptChanged(key))
    moved.update(deadline=challenge.final_at)


def read_layout(game: engine.Game, layout: str | bytes) -> engine.Board:
    """A layout that can be played. Raises `InvalidError`, in the caller's language."""
    try:
        board = engine.read_layout(game, layout)
    except engine.LayoutError as error:
        raise InvalidError("invalid", bad_layout(error)) from None
    if game.is_won(board):
        raise InvalidError("invalid", _("That layout is already won."))
    return board


def free_slug(title: str, *, is_secret: bool = False) -> str:
    """A slug that is not taken. A secret one cannot be guessed from the title."""
    slug = slugify(title)[:50].strip("-_")
    is_taken = is_daily_slug(slug) or Challenge.objects.filter(slug=slug).exists()
    if any(char.isalpha() for char in slug) and not is_taken and not is_secret:
        return slug
    return f"{slug or 'deal'}-{secrets.token_hex(6 if is_secret else 3)}"


def deal_warnings(challenge: Challenge) -> list[str]:
    """Reasons to distrust its seed, and its layout if it was given one."""
    warnings = seed_warnings(challenge)
    if challenge.is_layout:
        same = {"game": challenge.game, "deal": challenge.deal}
        others = Challenge.objects.filter(club=None, **same).exclude(pk=challenge.pk)
        if other := others.first():
            warnings.append(_("This layout was used before, by the challenge %s.") % other.slug)
        elif challenge.dealt_board == challenge.rules.example:
            warnings.append(_("This layout is the teaching deal, whose solution is published."))
        elif Attempt.objects.filter(challenge=None, **same).exists():
            warnings.append(_("This layout was used before, in a practice game."))
    return warnings


def seed_warnings(challenge: Challenge) -> list[str]:
    """Reasons to distrust its seed. Anyone who is dealt the cards can test guesses on them."""
    seed = challenge.seed
    warnings = []
    if _is_guessable(seed):
        warnings.append(
            _("This seed is guessable. Whoever finds it can study the deal before starting.")
        )
    others = Challenge.objects.filter(seed=seed, club=None).exclude(pk=challenge.pk)
    if other := others.first():
        warnings.append(_("This seed was used before, by the challenge %s.") % other.slug)
    elif Attempt.objects.filter(seed=seed, challenge=None).exists():
        warnings.append(_("This seed was used before, in a practice game."))
    return warnings


def _is_guessable(seed: str) -> bool:
    # zxcvbn's word lists are English, so it overrates phrases in other languages.
    is_phrase = " " in seed or not seed.isascii()
    return is_phrase or zxcvbn(seed)["guesses"] < _SAFE_GUESSES
