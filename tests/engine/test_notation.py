import pytest

from games.engine import GAMES, NotationError, clean_seed, format_board, get_game, parse_action

BOARD = format_board(GAMES["maze"].deal("1"))


@pytest.mark.parametrize("seed", ["", " \t\n", "x" * 65, "a\0b", "\ud800"], ids=ascii)
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(NotationError, match="A seed"):
        clean_seed(seed)


def test_a_seed_is_measured_after_it_is_normalised():
    assert clean_seed(" " + "e\u0301" * 64 + " ") == "\u00e9" * 64


@pytest.mark.parametrize("text", ["", "6D", "6D>", "6d>1", "1D>1", "6D>-1", "6D>1\n", "6D>١", "go"])
def test_a_bad_action_is_refused(text):
    with pytest.raises(NotationError, match="not an action"):
        parse_action(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BOARD + " --", "54 places, not 55"),
        (BOARD.replace("5S", "TC"), "TC is one too many, 5S is missing"),
        (BOARD.replace("--", "KS", 1), "KS is one too many"),
        (BOARD.replace("5S", "--"), "5S is missing"),
    ],
)
def test_a_bad_board_names_its_fault(text, reason):
    with pytest.raises(NotationError, match=reason):
        GAMES["maze"].parse_board(text)


def test_an_unknown_game_lists_the_known_ones():
    with pytest.raises(NotationError, match="mini-rush, mini-maze, rush-hour, maze, montana, "):
        get_game("chess")
