"""A schedule's columns, and the English and Russian words accepted in its headings and cells."""

import re

from games.engine.spellings import plain

_HEADINGS = {
    "game": "game, игра, пасьянс",
    "day": "date, day, дата, день",
    "opens": "opens, opens at, open, start, starts, time, открытие, начало, открывается, время",
    "closes": "closes, closes at, close, end, ends, закрытие, конец, окончание, закрывается",
    "title": "title, name, название, заголовок",
    "slug": "slug, адрес",
    "seed": "seed, код, код раскладки, сид",
    "layout": "layout, раскладка",
    "kind": "kind, type, вид, тип",
    "accounts_only": "accounts only, только аккаунты",
    "unlisted": "unlisted, по ссылке",
    "no_undo": "undo off, no undo, без отмены",
    "no_hint": "hint off, no hint, без подсказки",
    "golf": "golf, гольф",
}
_GAMES = {"rush-hour": "rush hour, gaps, час пик", "maze": "maze, лабиринт"}
_KINDS = {"daily": "daily, раскладка дня, ежедневный", "custom": "custom, challenge, турнир"}
_ANSWERS = {"yes": "yes, y, true, on, 1, x, да, истина", "no": "no, n, false, off, 0, нет, ложь"}


def _normalise(text: str) -> str:
    return re.sub(r"[\s_\-:*«»]+", "", plain(text[:100]).casefold())


def _index(words: dict[str, str]) -> dict[str, str]:
    return {_normalise(word): name for name, listed in words.items() for word in listed.split(",")}


_MEANINGS = {
    "heading": _index(_HEADINGS),
    "game": _index(_GAMES),
    "kind": _index(_KINDS),
    "answer": _index(_ANSWERS),
}


def meaning(kind: str, text: str) -> str | None:
    """Return the canonical name for a heading, game, kind or yes/no answer, or None if unknown."""
    return _MEANINGS[kind].get(_normalise(text))


def is_header(cells: list[str]) -> bool:
    names = {meaning("heading", cell) for cell in cells}
    return "game" in names and bool(names & {"day", "opens"})
