"""Reading the names in a list that a teacher has typed, or pasted from a document or a sheet."""

import csv
from collections.abc import Iterator

import regex
from django.utils.translation import gettext as _

from games.lib.errors import InvalidError
from games.players import names
from games.races.invitational import MAX_RACERS

MAX_NAMES = MAX_RACERS
MAX_LENGTH = 50_000
_NAME_HEADING = regex.compile(
    r"((first|last|full|given|family|pupil|student|player)('?s)?[ _]?)?names?|(sur|fore)names?"
    r"|pupils?|students?|players?"
    r"|(фамилия,? имя(,? отчество)?|ф\.? ?и\.?( ?о\.?)?|имя|фамилия)( (ученика|учащегося|игрока))?"
    r"|имена|ученики?|учащи[ей]ся|игроки?",
    regex.IGNORECASE,
)
# Copying from a web page or a document brings these along. They draw nothing.
_STRAY = regex.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\u2060\xad\x1a]")
_BULLET = regex.compile(r"^(\d{1,3} ?[.)] ?|\d{1,3} |[-–—*] |[•·◦▪\uf0b7] ?)(?=\D)")
_Row = tuple[int, list[str]]


def read(text: str) -> list[str]:
    """The names, in order. Raises `InvalidError`, which names the line of any that is at fault."""
    if len(text) > MAX_LENGTH:
        raise _too_many()
    found = []
    for number, name in _entries(list(_rows(text))):
        try:
            found.append(names.clean_player_name(name, for_guest=True))
        except InvalidError as refusal:
            place = _("Line %(number)s, “%(name)s”:") % {"number": number, "name": name[:60]}
            raise InvalidError("bad_name", f"{place} {refusal.message}") from None
    if not found:
        raise InvalidError("invalid", _("There is no name in the list. Put one on each line."))
    if len(found) > MAX_NAMES:
        raise _too_many()
    return found


def is_plain(text: str, found: list[str]) -> bool:
    """Whether each line was one name. If not, the host should check what was made of them."""
    lines = (names.tidy(line) for line in _STRAY.sub("", text).splitlines())
    return [*filter(None, lines)] == found


def _rows(text: str) -> Iterator[_Row]:
    lines = _STRAY.sub("", text).splitlines()
    delimiter = max("\t;|,", key=lambda each: sum(each in line for line in lines))
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    for row in reader:
        cells = [names.tidy(each.replace(",", " ")) for each in row]
        if any(cells):
            yield reader.line_num, [_BULLET.sub("", cells[0]), *cells[1:]]


def _entries(rows: list[_Row]) -> Iterator[tuple[int, str]]:
    """Under a heading, only the columns of names count. With none, any cell of words does."""
    start = next((at for at, (_number, cells) in enumerate(rows) if _name_columns(cells)), None)
    if start is None and len(rows) == 1:  # The whole class is on one line.
        yield from ((rows[0][0], cell) for cell in rows[0][1] if _is_words(cell))
        return
    columns = None if start is None else _name_columns(rows[start][1])
    if columns and start is not None and len(rows[start][1]) == 1:
        columns = None  # A lone heading says nothing of which columns hold the names.
    for number, cells in rows if start is None else rows[start + 1 :]:
        kept = [cells[at] for at in columns if at < len(cells)] if columns else cells
        if not _name_columns(cells) and (name := " ".join(filter(_is_words, kept))):
            yield number, name


def _name_columns(cells: list[str]) -> list[int]:
    return [at for at, cell in enumerate(cells) if _NAME_HEADING.fullmatch(cell.rstrip(":"))]


def _is_words(cell: str) -> bool:
    """Numbers, dates and email addresses are not."""
    return "@" not in cell and bool(regex.search(r"\p{Letter}", cell))


def _too_many() -> InvalidError:
    return InvalidError("invalid", _("A list takes at most %d names.") % MAX_NAMES)
