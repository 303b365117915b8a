import math
import subprocess
import sys
import threading
from functools import reduce

import pytest

from games import engine, solver
from games.solver import search
from tests.support.positions import brute_force, moves_of, near_the_end
from tests.support.processes import ROOT
from tests.vectors import SOLUTIONS

MAZE, RUSH_HOUR = engine.get_game("maze"), engine.get_game("rush-hour")


def boards_along(rules, board, moves):
    return [reduce(rules.play, moves[:count], board) for count in range(len(moves) + 1)]


def test_solutions_get_shorter_and_the_bound_rises_until_it_is_stopped(monkeypatch):
    monkeypatch.setattr(search, "_REPORT_SECONDS", 0.002)
    reports, stop = [], threading.Event()

    def note(found):
        reports.extend([found] if found.moves else [])
        if reports and found.lower_bound > reports[0].lower_bound:
            stop.set()

    found = solver.solve(MAZE, MAZE.deal("35"), seconds=math.inf, on_progress=note, stop=stop)
    lengths = [len(each.moves) for each in [*reports, found]]
    assert lengths == sorted(lengths, reverse=True)
    assert reports[0].lower_bound < found.lower_bound < len(found.moves)
    assert MAZE.is_won(reduce(MAZE.play, found.moves, MAZE.deal("35")))


@pytest.mark.parametrize("rules", [MAZE, RUSH_HOUR], ids=["maze", "rush-hour"])
def test_a_budget_of_nodes_gives_the_same_result_every_time_and_overrides_seconds(rules):
    board = rules.deal("35")
    found = solver.solve(rules, board, nodes=50_000)
    assert found.outcome == "solved"
    assert solver.solve(rules, board, nodes=50_000, seconds=0) == found
    assert solver.solve(rules, board, nodes=400_000).lower_bound > found.lower_bound


def test_a_time_limit_ends_a_search_that_would_never_settle():
    assert not solver.solve(RUSH_HOUR, RUSH_HOUR.deal("35"), seconds=0.05).is_settled


def test_a_negative_budget_is_refused():
    with pytest.raises(ValueError, match="nodes cannot be negative"):
        solver.solve(MAZE, MAZE.deal("1"), nodes=-1)


def test_a_won_board_needs_no_move():
    board = reduce(MAZE.play, moves_of(SOLUTIONS["maze", "1"]), MAZE.deal("1"))
    found = solver.solve(MAZE, board)
    assert (found.outcome, found.moves, found.proven) == ("solved", (), True)


def test_a_known_solution_is_kept_unless_it_is_beaten():
    known = moves_of(SOLUTIONS["rush-hour", "2"])
    found = solver.solve(RUSH_HOUR, RUSH_HOUR.deal("2"), seconds=0, known=known)
    assert found.moves == tuple(known)
    with pytest.raises(engine.IllegalActionError):
        solver.solve(RUSH_HOUR, RUSH_HOUR.deal("2"), known=known[:-1])


def test_a_line_that_the_engine_refuses_is_never_given_out(monkeypatch):
    unpack = search.unpack_moves
    monkeypatch.setattr(search, "unpack_moves", lambda *arguments: unpack(*arguments)[:-1])
    with pytest.raises(engine.IllegalActionError):
        solver.solve(MAZE, MAZE.deal("2"), nodes=100_000)


@pytest.mark.parametrize("limits", [{"seconds": -1}, {"seconds": float("nan")}, {"threads": 0}])
def test_a_senseless_limit_is_refused(limits):
    with pytest.raises(ValueError, match="seconds cannot be negative"):
        solver.solve(MAZE, MAZE.deal("1"), **limits)


def test_another_games_board_is_refused():
    with pytest.raises(engine.NotationError):
        solver.solve(MAZE, RUSH_HOUR.deal("1"))


def test_after_set_up_a_new_process_compiles_nothing_even_for_a_new_game():
    code = """if True:
        from numba.core import event
        from games import solver
        from tests.solver.declared import EVERY_GAME
        with event.install_recorder("numba:compile") as compiled:
            for game in EVERY_GAME.values():
                solver.solve(game, game.deal("1"), nodes=50_000, threads=3)
        assert not compiled.buffer
    """
    solver.warm_up()
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_with_no_win_the_furthest_line_builds_the_longest_runs():
    board = RUSH_HOUR.deal("7")
    end = reduce(RUSH_HOUR.play, solver.furthest(RUSH_HOUR, board, seconds=math.inf), board)
    assert RUSH_HOUR.progress(end) > RUSH_HOUR.progress(board)
    assert RUSH_HOUR.is_stuck(end)
    assert solver.furthest(RUSH_HOUR, end) == ()


def test_a_review_gives_each_boards_true_distance():
    board = near_the_end("rush-hour", 0, left=25, strays=0)
    boards = [board]
    while (moves := list(RUSH_HOUR.legal_moves(boards[-1]))) and len(boards) < 20:
        boards.append(RUSH_HOUR.play(boards[-1], moves[-1]))
    found = solver.review(RUSH_HOUR, boards, nodes=600_000_000)
    assert all(each.is_settled for each in found)
    lengths = [len(each.moves) if each.outcome == "solved" else None for each in found]
    assert lengths == [brute_force(RUSH_HOUR, each) for each in boards]


def test_a_review_with_no_time_still_knows_what_the_game_itself_shows():
    line = moves_of(SOLUTIONS["maze", "1"])
    boards = boards_along(MAZE, MAZE.deal("1"), line)
    found = solver.review(MAZE, boards, seconds=0)
    assert [each.moves for each in found] == [tuple(line[index:]) for index in range(len(boards))]
    assert not found[0].proven
