"""Creating guests."""

import secrets
from datetime import datetime

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError, transaction

from games.lib.errors import ConflictError
from games.lib.prepared import insert

from . import names
from .models import NAME_TAKEN, Player


def create_guest(
    name: str | None = None, *, is_bot: bool = False, last_login: datetime | None = None
) -> Player:
    """A player with no password, called `name` or else something like "Guest 4821"."""
    guest = Player(is_guest=True, is_bot=is_bot, last_login=last_login)
    # `set_unusable_password` would ask the system for each of its 40 random characters in turn.
    guest.password = UNUSABLE_PASSWORD_PREFIX + secrets.token_urlsafe(30)
    if name is not None:
        return _store(guest, names.clean_player_name(name, for_guest=True))

    lowest = 1000
    while True:
        try:
            return _store(guest, names.NUMBERED_GUEST % (lowest + secrets.randbelow(9 * lowest)))
        except ConflictError:
            lowest *= 10  # The numbers grow only as the site fills up.


def _store(guest: Player, name: str) -> Player:
    guest.username = name
    guest.set_name_forms()
    try:
        with transaction.atomic():
            insert(guest)
    except IntegrityError:
        raise ConflictError("name_taken", str(NAME_TAKEN)) from None
    return guest
