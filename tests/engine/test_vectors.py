import pytest

from games.engine import Command, Position, Status, format_board, get_game, parse_action
from games.learning.examples import WALKTHROUGHS
from tests.vectors import DEALS, MAZE_EXAMPLE, POSITIONS, SOLUTIONS, WHOLE_GAMES


def count_sequences(game, board, depth):
    moves = list(game.legal_moves(board))
    if depth == 1:
        return len(moves)
    return sum(count_sequences(game, game.play(board, move), depth - 1) for move in moves)


@pytest.mark.parametrize("case", DEALS, ids=lambda case: f"{case['game']}:{case['seed']}")
def test_a_seed_deals_its_board_with_its_perft_counts(case):
    game = get_game(case["game"])
    board = game.deal(case["seed"])
    assert format_board(board) == case["board"]
    depths = range(1, len(case["perft"]) + 1)
    assert [count_sequences(game, board, depth) for depth in depths] == case["perft"]


@pytest.mark.parametrize("case", POSITIONS)
def test_a_position_has_its_moves_progress_and_outcome(case):
    game = get_game(case["game"])
    board = game.parse_board(case["board"])
    assert sorted(map(str, game.legal_moves(board))) == sorted(case["legal"])
    assert game.progress(board) == case["progress"]
    assert game.is_won(board) == case["won"]


@pytest.mark.parametrize("case", WHOLE_GAMES, ids=lambda case: f"{case['game']}:{case['seed']}")
def test_a_whole_game_passes_through_its_redeals_to_its_end(case):
    position = Position.start(get_game(case["game"]), case["seed"])
    redealt = []
    for action in map(parse_action, case["actions"]):
        position = position.apply(action)
        if action is Command.REDEAL:
            redealt.append(format_board(position.board))
    assert redealt == case["after_redeals"]
    assert format_board(position.board) == case["board"]
    assert (position.status, position.progress) == (case["status"], case["progress"])
    assert position.moves == len(case["actions"])


@pytest.mark.parametrize(("game", "seed"), SOLUTIONS)
def test_a_known_solution_wins(game, seed):
    end = Position.start(get_game(game), seed).replay(map(parse_action, SOLUTIONS[game, seed]))
    assert (end.status, end.redeals) == (Status.WON, 0)


def test_the_maze_example_allows_its_moves_and_both_solutions_win():
    maze = get_game("maze")
    start = Position.start(maze, "any", board=maze.example)
    assert format_board(start.board) == MAZE_EXAMPLE["board"]
    assert sorted(map(str, start.legal_moves())) == sorted(MAZE_EXAMPLE["legal"])

    taught = start.replay(
        map(parse_action, MAZE_EXAMPLE["opening"] + MAZE_EXAMPLE["rest_after_opening"])
    )
    assert taught.status is Status.WON
    assert taught.board[:48:12] == ("AS", "AH", "AD", "AC")

    shortest = start.replay(map(parse_action, MAZE_EXAMPLE["shortest"]))
    assert (shortest.status, shortest.moves) == (Status.WON, 50)


def test_the_walkthrough_is_the_examples():
    assert list(WALKTHROUGHS["maze"].opening) == MAZE_EXAMPLE["opening"]
    assert WALKTHROUGHS["maze"].shortest == MAZE_EXAMPLE["shortest"]
