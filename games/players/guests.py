import secrets

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.errors import ConflictError, InvalidError

from . import names
from .models import NAME_TAKEN, Player


def create_guest(name: str | None = None) -> Player:
    """A player with no password, called `name` or else something like "Guest 4821"."""
    if name is not None:
        name = names.tidy(name)
        try:
            names.validate(name)
        except ValidationError as error:
            raise InvalidError("bad_name", error.messages[0]) from None
        return _create(name)

    lowest = 1000
    while True:
        try:
            return _create(_("Guest %d") % (lowest + secrets.randbelow(9 * lowest)))
        except ConflictError:
            lowest *= 10  # The numbers grow only as the site fills up.


def _create(name: str) -> Player:
    guest = Player(username=name, is_guest=True)
    guest.set_unusable_password()
    try:
        with transaction.atomic():
            guest.save()
    except IntegrityError:
        raise ConflictError("name_taken", str(NAME_TAKEN)) from None
    return guest
