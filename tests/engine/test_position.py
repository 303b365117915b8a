import pytest

from games.engine import (
    GAMES,
    Command,
    GameOverError,
    IllegalActionError,
    Position,
    Status,
    parse_action,
)
from tests.vectors import WHOLE_GAMES

LOST = next(case for case in WHOLE_GAMES if case["status"] == "lost")
WON = next(case for case in WHOLE_GAMES if case["status"] == "won")


def played(case, count=None):
    start = Position.start(GAMES[case["game"]], case["seed"])
    return start.replay(map(parse_action, case["actions"][:count]))


def test_there_is_nothing_to_undo_at_the_deal_or_after_a_redeal():
    for count in (0, LOST["actions"].index("redeal") + 1):
        with pytest.raises(IllegalActionError, match="no move to undo"):
            played(LOST, count).apply(Command.UNDO)


def test_undo_can_be_repeated_back_to_the_deal():
    back = played(LOST, 9).replay([Command.UNDO] * 9)
    assert (back.board, back.moves, back.seq) == (played(LOST, 0).board, 0, 18)


def test_a_redeal_waits_until_no_move_is_left():
    with pytest.raises(IllegalActionError, match="only when no move is left"):
        played(LOST, 3).apply(Command.REDEAL)


def test_maze_has_no_redeal():
    with pytest.raises(IllegalActionError, match="no redeal"):
        Position.start(GAMES["maze"], "1").apply(Command.REDEAL)


def test_resigning_is_an_action_but_not_a_move():
    end = played(LOST, 3).apply(Command.RESIGN)
    assert (end.status, end.seq, end.moves) == (Status.RESIGNED, 4, 3)


def test_expiring_is_neither():
    end = played(LOST, 3).expire()
    assert (end.status, end.seq, end.moves) == (Status.EXPIRED, 3, 3)


@pytest.mark.parametrize("action", [*Command, parse_action("2S>0")])
@pytest.mark.parametrize(
    "end",
    [played(WON), played(LOST), played(LOST, 3).apply(Command.RESIGN), played(LOST, 3).expire()],
    ids=lambda end: end.status,
)
def test_an_ended_game_takes_no_action(end, action):
    assert (end.legal_moves(), end.can_undo) == ([], False)
    with pytest.raises(GameOverError):
        end.apply(action)


def test_printing_a_position_does_not_reveal_its_seed():
    assert "hush" not in repr(Position.start(GAMES["maze"], "hush"))
