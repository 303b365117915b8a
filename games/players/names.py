"""Players' names: any script, and unique whatever their case."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.lib.errors import InvalidError

MAX_LENGTH = 30
_MAX_INPUT_LENGTH = 1000

# Some scripts and emoji need these, but they draw nothing, so they do not tell names apart.
_INVISIBLE = dict.fromkeys([0x034F, 0x115F, 0x1160, 0x200C, 0x200D, 0x2800, *range(0xFE00, 0xFE10)])
_NOT_TEXT = {"Cc", "Cf", "Co", "Cs"}


def tidy(name: str) -> str:
    """The name as it is stored and shown."""
    if len(name) > _MAX_INPUT_LENGTH:  # Normalising can take quadratic time.
        return name[:_MAX_INPUT_LENGTH]
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key(name: str) -> str:
    """The form in which names are compared. Two names with one key count as the same."""
    return tidy(tidy(name).translate(_INVISIBLE).casefold())


def clean_title(text: str, length: int = MAX_LENGTH) -> str:
    """A name as it is to be stored, of a player or of anything else. Raises `InvalidError`."""
    text = tidy(text)
    try:
        validate(text, length)
    except ValidationError as error:
        raise InvalidError("bad_name", error.messages[0]) from None
    return text


def validate(name: str, length: int = MAX_LENGTH) -> None:
    if not key(name) or len(name) > length:
        raise ValidationError(_("A name has 1 to %d characters.") % length, code="bad_name")
    if any(unicodedata.category(char) in _NOT_TEXT for char in key(name)):
        raise ValidationError(_("A name cannot contain control characters."), code="bad_name")
