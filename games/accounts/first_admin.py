"""The one-time link that creates the first admin, so that there is never a default password."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from games.lib.errors import NotFoundError
from games.lib.locks import advisory_lock
from games.players.models import Player, SetupLink, digest

ADMINS = "admins"
"""The advisory lock for changes that depend on how many admins there are."""


@transaction.atomic
def issue_link() -> str | None:
    """Cancel any earlier link, and return a new one's secret if the site has no admin."""
    advisory_lock(ADMINS)
    SetupLink.objects.all().delete()
    if _admin_exists():
        return None
    secret = secrets.token_urlsafe(24)
    SetupLink.objects.create(digest=digest(secret))
    return secret


def check_link(secret: str) -> None:
    if not SetupLink.objects.filter(digest=digest(secret)).exists() or _admin_exists():
        raise NotFoundError(
            _("This link was used or replaced. While there is no admin, each start prints one.")
        )


@transaction.atomic
def appoint(player: Player, secret: str) -> None:
    advisory_lock(ADMINS)
    check_link(secret)
    SetupLink.objects.all().delete()
    player.is_staff = player.is_superuser = True
    player.save()


def _admin_exists() -> bool:
    return Player.objects.filter(is_superuser=True, is_active=True).exists()
