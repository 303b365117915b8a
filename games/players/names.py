"""Players' names: any script, and unique whatever their case. See also `lookalikes`."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

import regex
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.lib.errors import InvalidError

from . import lookalikes

DELETED = gettext_lazy("Deleted player")
NUMBERED_GUEST = gettext_lazy("Guest %d")
MAX_LENGTH = 30
_MAX_INPUT_LENGTH = 1000

# Some scripts and emoji need these, but they draw nothing, so they do not tell names apart.
_INVISIBLE = dict.fromkeys([0x034F, 0x115F, 0x1160, 0x200C, 0x200D, 0x2800, *range(0xFE00, 0xFE10)])
_NOT_TEXT = {"Cc", "Cf", "Co", "Cs"}
# Format characters spell a region's flag, such as Scotland's, and set a Mongolian vowel apart.
_PROPER_FORMATTING = regex.compile(
    r"(?<=\U0001f3f4)[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"
    r"|(?<=\p{Mongolian})\u180e(?=\p{Mongolian})"
)


def tidy(name: str) -> str:
    """The name as it is stored and shown."""
    if len(name) > _MAX_INPUT_LENGTH:  # Normalising can take quadratic time.
        return name[:_MAX_INPUT_LENGTH]
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key(name: str) -> str:
    """The form by which a player signs in. It is stored, so it must never change."""
    return tidy(tidy(name).translate(_INVISIBLE).casefold())


def clean_title(text: str, length: int = MAX_LENGTH) -> str:
    """A name as it is to be stored, of a player or of anything else. Raises `InvalidError`."""
    text = tidy(text)
    with _as_refusal():
        validate(text, length)
        check_not_blank(text, length)
    return text


def clean_player_name(text: str, *, for_guest: bool) -> str:
    name = clean_title(text)
    with _as_refusal():
        check_not_reserved(name, for_guest=for_guest)
    return name


def validate(name: str, length: int = MAX_LENGTH) -> None:
    """The rules that every stored name meets. A new name must also pass the checks below."""
    if not key(name) or len(name) > length:
        raise _wrong_length(length)
    text = _PROPER_FORMATTING.sub("", key(name))
    if any(unicodedata.category(char) in _NOT_TEXT for char in text):
        raise ValidationError(_("A name cannot contain control characters."), code="bad_name")


def check_not_blank(name: str, length: int = MAX_LENGTH) -> None:
    """An accent with nothing under it counts as blank too."""
    if not regex.search(r"[^\p{Mark}\s]", lookalikes.visible(name)):
        raise _wrong_length(length)


def check_not_reserved(name: str, *, for_guest: bool) -> None:
    """Refuse what looks like a name that the site gives out, in any of the site's languages."""
    numbered = regex.fullmatch(r"(.+?) ?\d+", lookalikes.visible(name))
    for language, _title in settings.LANGUAGES:
        with translation.override(language):
            deleted, guest = str(DELETED), NUMBERED_GUEST.replace("%d", "")
        if lookalikes.look_alike(name, deleted) or (
            numbered and not for_guest and lookalikes.look_alike(numbered[1], guest)
        ):
            message = _("The site keeps that name for guests or deleted players. Choose another.")
            raise ValidationError(message, code="bad_name")


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise InvalidError("bad_name", error.messages[0]) from None


def _wrong_length(length: int) -> ValidationError:
    return ValidationError(_("A name has 1 to %d characters.") % length, code="bad_name")
