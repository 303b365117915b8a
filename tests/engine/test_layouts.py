import json
from contextlib import suppress
from pathlib import Path
from textwrap import fill

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import engine
from games.engine import GAMES, LayoutError, read_layout
from tests.support.layouts import RUSSIAN_RANKS, SIGNS, russian, spell

MAZE, RUSH_HOUR = GAMES["maze"], GAMES["rush-hour"]
CARDS = {
    "TD": str,
    "td": str.lower,
    "10d": lambda card: card.replace("T", "10").lower(),
    "XD": lambda card: card.replace("T", "X"),
    "D10": lambda card: card[1] + card[0].replace("T", "10"),
    "10♦": lambda card: card[0].replace("T", "10") + SIGNS[card[1]],
    "♦10": lambda card: SIGNS[card[1]] + card[0].replace("T", "10"),
    "an emoji": lambda card: card[0] + SIGNS[card[1]] + "\ufe0f",
    "an emoji first": lambda card: SIGNS[card[1]] + "\ufe0e" + card[0],
    "Russian": russian,
    "Russian in lower case": lambda card: russian(card).lower(),
    "as the Russian table shows it": lambda card: (
        RUSSIAN_RANKS.get(card[0], card[0]) + SIGNS[card[1]]
    ),
}
SEPARATORS = [" ", "   ", "\u00a0", ",", ", ", ";", "\t", ",\t", "|", " | "]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("card", CARDS)
def test_every_spelling_of_the_cards_gives_the_same_deal(game, card):
    assert read_layout(GAMES[game], spell(game, "1", CARDS[card])) == GAMES[game].deal("1")


def test_the_russian_letters_are_as_published():
    text = spell("maze", "1").replace("AD", "БТ").replace("JC", "КВ").replace("QS", "ПД")
    assert read_layout(MAZE, text.replace("TH", "Ч10")) == MAZE.deal("1")


@st.composite
def typed(draw):
    game, seed = draw(st.sampled_from([*GAMES])), str(draw(st.integers(0, 999)))
    between = draw(st.sampled_from(SEPARATORS))
    gap = draw(st.sampled_from(["--", ".", "_", None, *[""] * bool(between.strip(" \u00a0"))]))
    card = draw(st.sampled_from([*CARDS.values()]))
    return GAMES[game], seed, spell(game, seed, card, gap, between, draw(st.booleans()))


@given(
    typed(),
    st.sampled_from(["", "\ufeff", "Deal 7, for Friday\n", "Час пик; 5S\n\n", "\n;;;\n"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n", "\n \t\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", None]),
)
@settings(max_examples=1000)
def test_any_mixture_of_habits_gives_the_same_deal(layout, above, ending, encoding):
    game, seed, text = layout
    text = (above + text + "\n").replace("\n", ending)
    assert read_layout(game, text.encode(encoding) if encoding else text) == game.deal(seed)


@given(typed(), st.data())
@settings(max_examples=1000)
def test_a_slip_of_one_character_is_refused_or_harmless(layout, data):
    game, seed, text = layout
    at = data.draw(st.integers(0, len(text) - 1))
    slip = data.draw(st.sampled_from(["", *"7TAКТ-x ", text[at] * 2]))
    with suppress(LayoutError):
        board = read_layout(game, text[:at] + slip + text[at + 1 :])
        # In Maze's first rows, a place more or fewer spells another layout as well as a slip.
        start = 2 * game.columns if game.undealt else 0
        assert board[start:] == game.deal(seed)[start:]
        assert [*filter("--".__ne__, board)] == [*filter("--".__ne__, game.deal(seed))]


def _rows(game, change, **habits):
    return "\n".join(map(change, spell(game, "1", **habits).split("\n")))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "make",
    [
        lambda game: spell(game, "1", russian, between=";").encode("cp1251"),
        lambda game: spell(game, "1").replace("\n", " "),
        lambda game: spell(game, "1", gap=None, is_short=True).replace("\n", ", "),
        lambda game: spell(game, "1").replace(" ", "\n"),
        lambda game: fill(spell(game, "1").replace("\n", " "), 3 * GAMES[game].columns + 2),
        lambda game: spell(game, "1", between=",", is_short=True).replace("\n", ",") + ",,",
        lambda game: "\t" + spell(game, "1", is_short=True).replace("\n", "\n\t", 1),
        lambda game: spell(game, "1", between=";").replace("--", "", 3),
        lambda game: spell(game, "1", between="\t\t"),
        lambda game: spell(game, "1", card='"{}"'.format, gap='""', between=","),
        lambda game: _rows(game, "{};;".format, gap="", between=";"),
        lambda game: _rows(game, "\t{}".format, gap="", between="\t"),
        lambda game: _rows(game, "{},".format, between=",", is_short=True),
        lambda game: "1 2 3 4 5 6 7 8 9\n" + spell(game, "1", gap="—"),
    ],
)
def test_other_ways_to_save_it(game, make):
    assert read_layout(GAMES[game], make(game)) == GAMES[game].deal("1")


def _cells(game, gap):
    return [
        [gap if each == "--" else each for each in row] for row in game.split_rows(game.deal("1"))
    ]


def _table(game, row, rule=""):
    lines = [row(number, cells) for number, cells in enumerate(_cells(game, "  "), start=1)]
    return "\n".join([rule, f"\n{rule}\n".join(lines), rule])


FORMATS = {
    "JSON rows": lambda game: json.dumps(_cells(game, "")),
    "JSON rows, a card to a line": lambda game: json.dumps(_cells(game, None), indent=2),
    "a flat list": lambda game: json.dumps([each for row in _cells(game, " ") for each in row]),
    "a list of lines": lambda game: json.dumps(spell(game.name, "1", russian).split("\n")),
    "a key for each row": lambda game: json.dumps(dict(enumerate(_cells(game, None)))),
    "among other keys": lambda game: json.dumps(
        {"id": 7, "state": {"moves": ["2S", "3S"], "grid": _cells(game, ""), "won": False}}
    ),
    "our API's answer": lambda game: json.dumps({"seed": "1", "board": " ".join(game.deal("1"))}),
    "JSON with a stray comma": lambda game: (
        '{"rows": [\n' + "".join(f"{json.dumps(row)},\n" for row in _cells(game, "")) + "]}"
    ),
    "JSON edited by hand": lambda game: (
        "// Friday\n" + json.dumps(_cells(game, ""), indent=1).replace("]\n]", "],\n]")
    ),
    "a code fence": lambda game: f"```text\n{spell(game.name, '1')}\n```\n",
    "colours": lambda game: spell(game.name, "1", "\x1b[1;31m{}\x1b[0m".format).encode(),
    "printed lists": lambda game: "\n".join(map(str, _cells(game, None))),
    "brackets": lambda game: _table(game, lambda _, row: "".join(map("[{}]".format, row))),
    "a frame": lambda game: _table(game, lambda _, row: f"| {' | '.join(row)} |", "+----+----+"),
    "a drawn frame": lambda game: _table(game, lambda _, row: f"│{'│'.join(row)}│", "├──┼──┤"),
    "numbered rows": lambda game: _table(game, lambda n, row: f"Row {n}: {' | '.join(row)}"),
    "numbered from 0": lambda game: _table(game, lambda n, row: f"{n - 1};{';'.join(row)}"),
    "Markdown": lambda game: (
        "|   | 1 | 2 |\n|---|:-:|---|" + _table(game, lambda n, row: f"| {n} | {' | '.join(row)} |")
    ),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("form", FORMATS)
def test_as_other_programs_save_and_print_it(game, form):
    assert read_layout(GAMES[game], FORMATS[form](GAMES[game])) == GAMES[game].deal("1")


@pytest.mark.parametrize("name", ["layout-rows.json", "layout-flat-x.json"])
def test_files_from_other_programs(name):
    board = read_layout(RUSH_HOUR, (Path(__file__).parent / "files" / name).read_bytes())
    assert " ".join(board) == (
        "QS 3H TC 7S 6D 6H QH 5H 9D 4D 5S 2S 3S JH 5D 3D 9H 7D 3C 8S KH 8C -- KC 4H QD "
        "QC 2C TS 8D JC -- 2D JD KS -- -- 9S 7H 6S 4C 5C 9C TD JS 8H KD 2H TH 4S 7C 6C"
    )


PLAIN = "\n".join(map(" ".join, MAZE.split_rows(MAZE.example)))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (PLAIN.replace("QD", "QX"), "Row 2, column 3 has “QX”, which is no card. Missing: QD."),
        (PLAIN.replace("6D", "5D"), "Row 4, column 9 has 5D again, after 2-1. Missing: 6D."),
        (PLAIN.replace("4S", "--"), "Missing: 4S. There are gaps at 1-1, 1-9, 2-6, 2-9, 3-1, 4-4"),
        (PLAIN.replace(" 4S", ""), "Row 4 has 8 places, not 9. Missing: 4S."),
        (PLAIN.replace("TS --", "TS"), "Row 2 has 8 places, not 9."),
        (PLAIN.replace("QH\n9D", "\nQH 9D"), "Row 3 has 8 places, not 9. Row 4 has 10"),
        ("Title\n\n" + PLAIN.replace("TD", "БT"), "Row 1, column 8 has “БT”"),
        (PLAIN.replace("JC", "KB"), "Row 2, column 7 has “KB”, in the wrong alphabet"),
        (PLAIN.replace("5S 6S AD JH 2H", "5 6 A J 2"), "Row 1, column 2 has “5”, which is no card"),
        (PLAIN.replace("-- 5S", "-- -- 5S").replace(" --\n", "\n"), "Row 2 has 8 places, not 9."),
        (PLAIN.replace("-- 5S", "KS 5S").replace("QS --", "QS KS"), "column 3 has KS again"),
        (PLAIN.rpartition("\n")[0], "6 rows and 54 places, not 45"),
        (PLAIN + "\nThe end", "Row 7, column 1 has “The”"),
        (spell("rush-hour", "1"), "6 rows and 54 places, not 52"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (json.dumps(MAZE.split_rows(MAZE.example)).replace('"QD"', "12"), "column 3 has “12”"),
        (json.dumps(MAZE.example).replace("QD", "\\ud800"), "Row 2, column 3 has"),
        (json.dumps(MAZE.example[:-1]), "54 places, not 53"),
        (f'{{"a": {json.dumps(MAZE.example)}, "a": {json.dumps(MAZE.deal("1"))}}}', "several"),
        ("[" * 4000 + "7" + "]" * 4000, "not text"),
        ('{"moves": 3}', "not text"),
        ("", "not text"),
        ("AS " * 5000, "too long"),
    ],
)
def test_a_fault_is_named_with_its_place(text, complaint):
    with pytest.raises(engine.NotationError) as caught:
        read_layout(MAZE, text)
    assert complaint in str(caught.value)


def test_gaps_that_were_left_out_are_not_made_up():
    bare = spell("rush-hour", "1", between=",").replace("--,", "").replace(",--", "")
    marked = _rows("rush-hour", "{},".format, between=",").replace("--,", "", 1)
    for text in (bare, marked, marked.rstrip(","), marked.replace("\n", "")):
        with pytest.raises(LayoutError, match=r"places, not (13|51)"):
            read_layout(RUSH_HOUR, text)


def test_a_doubled_gap_does_not_push_another_off_the_row():
    rows = spell("rush-hour", "1", gap="", between=",").split("\n")
    rows[3] = ",".join([*rows[3].split(",")[:6], "", *rows[3].split(",")[6:]])
    for text in ("\n".join(rows), "\n".join(rows) + ","):
        with pytest.raises(LayoutError, match="Row 4 has 1"):
            read_layout(RUSH_HOUR, text)


def test_empty_cells_on_both_sides_are_not_guessed_at():
    cards = [card for card in RUSH_HOUR.deal("1") if card != "--"]
    text = "\n".join(f",{','.join(cards[start : start + 12])}," for start in range(0, 48, 12))
    with pytest.raises(LayoutError, match="both sides"):
        read_layout(RUSH_HOUR, text)


def test_a_card_of_a_bigger_pack_is_named():
    with pytest.raises(LayoutError, match="Row 1, column 2 has 9H, which this game lacks"):
        read_layout(GAMES["mini-rush"], spell("mini-rush", "1").replace("3H", "9H"))


def test_in_the_moons_an_ace_must_head_each_row():
    game = GAMES["red-moon"]
    board = list(game.deal("1"))
    board[14], board[16] = board[16], board[14]
    with pytest.raises(LayoutError, match="Row 2 must begin with an ace"):
        read_layout(game, " ".join(board))
    with pytest.raises(engine.NotationError, match="an ace must head each row"):
        game.parse_board(" ".join(board))
