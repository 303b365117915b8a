"""A schedule's columns, and the English and Russian words accepted in its headings and cells."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.engine import GAMES
from games.engine.spellings import plain

from .grid import Cells, refusal

MAX_HEADER_ROW = 50
"""The heading row must be among this many rows at the top of the file."""

_HEADINGS = {
    "game": "game, игра, пасьянс",
    "day": "date, day, start date, start day, дата, день, дата начала, дата открытия",
    "time": "time, start time, время, время начала, время открытия",
    "start": "opens, opens at, open, start, starts, starts at, открытие, начало, открывается",
    "end_day": "end date, end day, дата окончания, дата завершения, дата конца, дата закрытия",
    "end_time": "end time, время окончания, время завершения, время конца, время закрытия",
    "end": "closes, closes at, close, end, ends, ends at, finish, "
    "закрытие, конец, окончание, завершение, закрывается",
    "all_day": "all day, all day event, весь день, на весь день, целый день, событие на весь день",
    "title": "title, name, название, заголовок",
    "subject": "subject, summary, event, тема, событие, мероприятие",
    "slug": "slug, адрес",
    "seed": "seed, код, код раскладки, сид",
    "layout": "layout, раскладка",
    "kind": "kind, type, вид, тип",
    "accounts_only": "accounts only, только аккаунты",
    "unlisted": "unlisted, по ссылке",
    "private": "private, частное, личное",
    "no_undo": "undo off, no undo, без отмены",
    "no_hint": "hint off, no hint, без подсказки",
    "golf": "golf, гольф",
}
# A calendar's column stands in for ours, if the sheet lacks that.
_STAND_INS = {"subject": "title", "private": "unlisted"}
_KINDS = {"daily": "daily, раскладка дня, ежедневный", "custom": "custom, challenge, турнир"}
_ANSWERS = {
    "yes": "yes, y, true, on, 1, x, +, ✓, ✔, ✅, ☑, ☒, да, истина, х",
    "no": "no, n, false, off, 0, -, –, —, ☐, нет, ложь",
}
_GAMES = {
    name: ",".join([name, *game.titles.values(), *game.other_names]) for name, game in GAMES.items()
}


def _normalise(text: str) -> str:
    return re.sub(r"[\s_\-:*«»]+", "", plain(text[:100]).casefold()).removesuffix(".")


class Vocabulary:
    """Canonical names, each given with the words that mean it, which commas separate."""

    def __init__(self, **words: str) -> None:
        self._names = {
            _normalise(word): name for name, listed in words.items() for word in listed.split(",")
        }

    def meaning(self, text: str) -> str | None:
        return self._names.get(_normalise(text))


_MEANINGS = {
    "heading": Vocabulary(**_HEADINGS),
    "game": Vocabulary(**_GAMES),
    "kind": Vocabulary(**_KINDS),
    "answer": Vocabulary(**_ANSWERS),
}


def meaning(kind: str, text: str) -> str | None:
    """Return the canonical name for a heading, game, kind or yes/no answer, or None if unknown."""
    return _MEANINGS[kind].meaning(text)


def games_named_in(text: str) -> set[str]:
    """Return the games that a title names. A longer name hides any shorter one inside it."""
    words, found = re.findall(r"\w+", plain(text[:200])), set()
    for length in (3, 2, 1):
        for start in range(len(words) - length + 1):
            if game := meaning("game", " ".join(words[start : start + length])):
                found.add(game)
                words[start : start + length] = ["/"] * length
    return found


def is_header(cells: Iterable[str]) -> bool:
    names = {meaning("heading", cell) for cell in cells if cell}
    # A calendar's export has no column for the game.
    is_calendar = "subject" in names and bool(names & {"time", "end_day", "end_time", "end"})
    return ("game" in names or is_calendar) and bool(names & {"day", "start", "time"})


def name_columns(header: Cells, further: Vocabulary | None) -> dict[str, int]:
    """Return the number of each recognised column, by its canonical name."""
    found: dict[str, list[int]] = {}
    for column, heading in header.items():
        if name := meaning("heading", heading) or (further and further.meaning(heading)):
            found.setdefault(name, []).append(column)
    for stand_in, name in _STAND_INS.items():
        if stand_in in found:
            found.setdefault(name, found.pop(stand_in)[:1])
    # Start and End may hold a time or a whole date, so only one more column can go with each.
    groups = [("day", "time", "start"), ("end_day", "end_time", "end")]
    for names in [*groups, *([name] for name in found)]:
        same = [column for name in names for column in found.get(name, [])]
        if set(names) <= set(found) and len(same) > 1:
            headings = ", ".join(header[column][:40] for column in sorted(same)[:10])
            raise refusal(_("These columns mean the same, so keep only one: %s.") % headings)
    return {name: columns[0] for name, columns in found.items()}
