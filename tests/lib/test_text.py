"""Files in every supported encoding, including those that statistical detectors misread."""

import gzip
import subprocess
import sys

import pytest

from games.lib.text import decode
from tests.support.layouts import RUSSIAN_RANKS, SIGNS, russian, spell
from tests.support.processes import ROOT


def schedule(title, rows=0):
    return "date,game,title\r\n" + "2087-04-02,maze,\r\n" * rows + f"2087-04-03,maze,{title}\r\n"


RUSSIAN = {
    **{
        title: schedule(title)
        for title in ("Я", "с", "5Ж", "Cup А", "Час", "Так", "Ёж", "Cup №5 я")
    },
    "one word after 300 rows": schedule("его", rows=300),
    "cards": spell("maze", "1", russian),
    "cards in lower case": spell("rush-hour", "1", lambda card: russian(card).lower(), "—", "\t"),
    "one card": spell("maze", "1").replace("9H", "Ч9"),
}
WESTERN = {
    **{title: schedule(title) for title in ("Café", "Größe", "déjà vu", "Prize €50", "Zoë’s")},
    "one word after 300 rows": schedule("Café", rows=300),
    "no-break spaces": spell("maze", "1", between="\u00a0"),
}
UNICODE = {
    "ASCII": schedule("Cup"),
    "an emoji": schedule("🏆"),
    "Japanese": schedule("カップ"),
    "a declared encoding": schedule("Кубок charset=cp1252"),
    "suit signs": spell("maze", "1", lambda card: card[0] + SIGNS[card[1]], between="\u00a0"),
    "Russian ranks with suit signs": spell(
        "maze", "1", lambda card: RUSSIAN_RANKS.get(card[0], card[0]) + SIGNS[card[1]], "—", ";"
    ),
}


def misread(texts, encoding, start=""):
    """The names of the texts that do not come back as they were, with and without a Ctrl-Z."""
    return [
        name
        for name, text in texts.items()
        for end in ("", "\n", "\x1a")  # An even length lets any file be read as UTF-16.
        if decode((start + text + end).encode(encoding)) != text + end.strip("\x1a")
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["without a BOM", "with a BOM"])
def test_unicode_is_read(encoding, mark):
    for texts in (RUSSIAN, WESTERN, UNICODE):
        assert misread(texts, encoding, mark) == []


def test_windows_1251_is_read_however_little_russian_it_has():
    assert misread(RUSSIAN, "cp1251") == []


def test_windows_1252_is_not_taken_for_russian():
    assert misread(WESTERN, "cp1252") == []


def test_an_empty_file_is_empty_text():
    assert decode(b"") == decode(b"\xef\xbb\xbf") == decode(b"\xff\xfe") == ""


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16),
        gzip.compress(schedule("Cup").encode(), mtime=0),
        bytes(range(256)),
        schedule("\x1b[2J").encode(),
    ],
    ids=["PNG", "xls", "gzip", "every byte", "terminal codes"],
)
def test_a_binary_file_is_not_text(data):
    assert decode(data) is None


def test_the_engine_loads_the_decoder_only_for_bytes_and_never_loads_django():
    code = """
import sys
before = set(sys.modules)
from games import engine
maze = engine.get_game("maze")
text = " ".join(maze.example)
assert engine.read_layout(maze, text) == maze.example
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
assert loaded - sys.stdlib_module_names == {"games"}, loaded
assert engine.read_layout(maze, text.encode("utf-16")) == maze.example
assert "django" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
