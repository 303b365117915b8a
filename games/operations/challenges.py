"""Creating, changing and finding challenges."""

import re
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _
from zxcvbn import zxcvbn

from games import events
from games.cluster.locks import take_turns
from games.errors import NotFoundError
from games.models import Attempt, Challenge
from games.models.attempt import UNDER_WAY
from games.players.models import Player, in_sight_of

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
