"""Creating, changing and finding challenges."""

import re
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.lib import events
from games.lib.errors import NotFoundError
from games.lib.locks import advisory_lock
from games.lib.prepared import prepared
from games.models import Attempt, Challenge
from games.models.attempt import lock_attempts
from games.models.challenge import is_daily_slug
from games.players.models import Player, visible_to

DEFAULT_LENGTH = timedelta(hours=24)


@prepared
def _with_slug(slug: str) -> QuerySet[Challenge]:
    return Challenge.objects.filter(slug=slug)


def get_challenge(slug: str, viewer: Player | None = None) -> Challenge:
    """A club's challenge gives outsiders the same error as a missing one."""
    is_slug = re.fullmatch(r"[-\w]+", slug, re.ASCII)
    challenge = _with_slug.first(slug) if is_slug else None
    if challenge and challenge.club_id:
        challenge = Challenge.objects.filter(visible_to(viewer), slug=slug).first()
    if challenge is None:
        raise NotFoundError(_("There is no such challenge."))
    return challenge


@transaction.atomic
def save_challenge(challenge: Challenge) -> None:
    """Store a new or edited challenge, and bring what depends on it up to date."""
    advisory_lock(challenge.lock_name)
    challenge.full_clean()
    if challenge.pk and not Challenge.objects.filter(pk=challenge.pk, deal=challenge.deal).exists():
        challenge.sightings.all().delete()  # Nobody has seen the new cards.
    challenge.save()

    timed = Attempt.objects.under_way_in(challenge)
    moved = timed.exclude(deadline=challenge.final_at)
    lock_attempts(moved)
    for key in moved.values_list("pk", flat=True):
        events.publish(events.AttemptChanged(key))
    moved.update(deadline=challenge.final_at)


def free_slug(title: str, *, is_secret: bool = False) -> str:
    """A slug that is not taken. A secret one cannot be guessed from the title."""
    slug = slugify(title)[:50].strip("-_")
    is_taken = is_daily_slug(slug) or Challenge.objects.filter(slug=slug).exists()
    if any(char.isalpha() for char in slug) and not is_taken and not is_secret:
        return slug
    return f"{slug or 'deal'}-{secrets.token_hex(6 if is_secret else 3)}"
