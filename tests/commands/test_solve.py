import io
import json
import os
import pty
import signal
import subprocess
import sys
from functools import reduce

import pytest
from django.core.management import CommandError, call_command

from games import engine
from tests.support.positions import moves_of
from tests.support.processes import ROOT

pytestmark = pytest.mark.database_independent
MAZE = engine.get_game("maze")
LAYOUT = "\n".join(map(" ".join, MAZE.split_rows(MAZE.example)))


def solve(installation, *arguments, **options):
    result = installation.run("solve", *arguments, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_a_seed_is_solved_and_proven_without_a_database(empty_installation):
    found = json.loads(
        solve(empty_installation, "maze", "--seed", "2", "--seconds", "600", "--json")
    )
    moves = found.pop("moves")
    assert found == {"outcome": "solved", "lower_bound": 50, "proven": True}
    assert len(moves) == 50
    assert MAZE.is_won(reduce(MAZE.play, moves_of(moves), MAZE.deal("2")))
    assert not empty_installation.data_dir.exists()


def test_a_layout_comes_from_a_file_or_standard_input(empty_installation, tmp_path):
    (tmp_path / "deal.txt").write_text(LAYOUT)
    for source in (tmp_path / "deal.txt", "-"):
        output = solve(
            empty_installation, "maze", "--layout", source, "--seconds", "600", stdin=LAYOUT
        )
        assert output.startswith("Solved in 50 moves, proven shortest.\n")


def test_the_other_two_outcomes(empty_installation):
    refuted = solve(empty_installation, "rush-hour", "--seed", "9", "--seconds", "600")
    assert refuted == "This cannot be won without a redeal.\n"
    found = json.loads(
        solve(empty_installation, "rush-hour", "--seed", "1", "--seconds", "0", "--json")
    )
    assert (found["outcome"], found["moves"], found["proven"]) == ("unknown", [], False)


def test_a_terminal_shows_progress_and_ctrl_c_gives_the_best_so_far(empty_installation):
    screen, terminal = pty.openpty()
    command = [ROOT / "manage.py", "solve", "rush-hour", "--seed", "24", "--seconds", "600"]
    with subprocess.Popen(
        [sys.executable, *command],
        env=empty_installation.environment,
        stdout=subprocess.PIPE,
        stderr=terminal,
    ) as process:
        os.close(terminal)
        shown = b""
        while b"best known" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[0].startswith(b"Solved in ")
    os.close(screen)
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "--seed --layout is required"),
        (["--seed", "1", "--layout", "-"], "not allowed with"),
        (["--seed", " "], "1 to 64 characters"),
        (["--seed", "1", "--seconds", "nan"], "Give a number from 0"),
        (["--seed", "1", "--memory", "1"], "Give a whole number from 256"),
        (["--layout", "nowhere.txt"], "Cannot read nowhere.txt"),
        (["--layout", "-"], "54 places, not 2"),
    ],
)
def test_bad_input_gets_a_clear_error(monkeypatch, arguments, complaint):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"AS 2S")))
    with pytest.raises(CommandError, match=complaint):
        call_command("solve", "maze", *arguments)


def test_a_real_process_reports_bad_input_with_no_traceback(empty_installation):
    result = empty_installation.run("solve", "maze", "--layout", "-", stdin="AS 2S")
    assert result.returncode != 0
    assert "54 places, not 2" in result.stderr
    assert "Traceback" not in result.stderr
