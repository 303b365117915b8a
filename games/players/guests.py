"""Creating guests."""

import secrets

from django.db import IntegrityError, transaction

from games.lib.errors import ConflictError

from . import names
from .models import NAME_TAKEN, Player


def create_guest(name: str | None = None, *, is_bot: bool = False) -> Player:
    """A player with no password, called `name` or else something like "Guest 4821"."""
    if name is not None:
        return _create(names.clean_player_name(name, for_guest=True), is_bot)

    lowest = 1000
    while True:
        try:
            return _create(names.NUMBERED_GUEST % (lowest + secrets.randbelow(9 * lowest)), is_bot)
        except ConflictError:
            lowest *= 10  # The numbers grow only as the site fills up.


def _create(name: str, is_bot: bool) -> Player:
    guest = Player(username=name, is_guest=True, is_bot=is_bot)
    guest.set_unusable_password()
    try:
        with transaction.atomic():
            guest.save()
    except IntegrityError:
        raise ConflictError("name_taken", str(NAME_TAKEN)) from None
    return guest
