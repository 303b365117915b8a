"""The browser's rules agree with the vectors and with the engine, on every game."""

import json
import random
import shutil
import subprocess
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from games.engine import GAMES, Command, NotationError, Position, Status, clean_seed, format_board
from games.learning.guides import guide_to
from tests.vectors import DEALS, MAZE_EXAMPLE, POSITIONS, SOLUTIONS, WHOLE_GAMES

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed.")

# Mixtures that no game of the catalogue has show that the declaration alone decides the rules.
UNLISTED = [
    replace(GAMES["red-moon"], name="small-moon", ranks="A2345", fills_from_right=True),
    replace(GAMES["addiction"], name="small-mix", ranks="A234", fills_from_right=True),
    replace(GAMES["mini-maze"], name="small-classic", is_ring=False),
]
SEEDS = ["1", " 007\n", "Ёлка", "e\u0301", "🂡" * 64, "\ufeffa:b\x1f"]


def ask(question, cases):
    result = subprocess.run(
        ["node", Path(__file__).with_name("conformance.js")],
        input=json.dumps({"question": question, "cases": cases}),
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def declared(case):
    return GAMES[case["game"]].declaration


def describe(position):
    may_redeal = position.game.redeals_at_any_time or not position.legal_moves()
    is_playing = position.status is Status.PLAYING
    return {
        "board": format_board(position.board),
        "legal": sorted(map(str, position.legal_moves())),
        "progress": position.progress,
        "status": position.status,
        "moves": position.moves,
        "redeals": position.redeals,
        "can_undo": position.can_undo,
        "can_redeal": is_playing and may_redeal and position.redeals_left > 0,
    }


def random_game(game, seed):
    chance = random.Random(seed)
    actions, positions = [], [Position.start(game, seed)]
    while len(actions) < 150 and (now := positions[-1]).status is Status.PLAYING:
        if now.can_undo and chance.random() < 0.1:
            actions.append(Command.UNDO)
        elif game.redeals_at_any_time and now.redeals_left and chance.random() < 0.03:
            actions.append(Command.REDEAL)
        else:
            actions.append(chance.choice(now.legal_moves() or [Command.REDEAL]))
        positions.append(now.apply(actions[-1]))
    return [*map(str, actions)], positions


def test_digests_agree_at_every_length_of_padding():
    texts = [letter * length for letter in "aя" for length in range(200)]
    assert ask("sha256", [[text] for text in texts]) == [
        sha256(text.encode()).hexdigest() for text in texts
    ]


def test_seeds_are_cleaned_and_refused_alike():
    def cleaned(text):
        try:
            return clean_seed(text)
        except NotationError:
            return None

    texts = [f"{chr(code)}a{chr(code)}" for code in (*range(0x3001), 0xD800, 0xDFFF, 0xFEFF)]
    texts += [*SEEDS, "", " ", "a" * 65, "e\u0301" * 64, "🂡" * 65]
    assert ask("cleanSeed", [[text] for text in texts]) == [*map(cleaned, texts)]


def test_each_seed_deals_its_board_with_its_perft_counts():
    dealt = ask("play", [[declared(case), case["seed"], []] for case in DEALS])
    assert [start["board"] for (start,) in dealt] == [case["board"] for case in DEALS]
    depths = [(case, depth) for case in DEALS for depth in range(len(case["perft"]))]
    counts = ask("perft", [[declared(case), case["seed"], depth + 1] for case, depth in depths])
    assert counts == [case["perft"][depth] for case, depth in depths]


def test_each_position_has_its_moves_progress_and_outcome():
    found = ask("describe", [[declared(case), case["board"]] for case in POSITIONS])
    assert [(each["legal"], each["progress"], each["status"] == "won") for each in found] == [
        (sorted(case["legal"]), case["progress"], case["won"]) for case in POSITIONS
    ]


def test_each_whole_game_passes_through_its_redeals_to_its_end():
    games = ask("play", [[declared(case), case["seed"], case["actions"]] for case in WHOLE_GAMES])
    for case, (_, *positions) in zip(WHOLE_GAMES, games, strict=True):
        steps = zip(case["actions"], positions, strict=True)
        assert [at["board"] for action, at in steps if action == "redeal"] == case["after_redeals"]
        for key in ("board", "status", "progress"):
            assert positions[-1][key] == case[key]


def test_each_known_solution_and_each_lesson_wins():
    cases = [[GAMES[game].declaration, seed, line] for (game, seed), line in SOLUTIONS.items()]
    for game in GAMES.values():
        board, _, seed = lesson = guide_to(game).lesson()
        cases.append([game.declaration, seed, [*map(str, lesson.actions)], format_board(board)])
    cases.append([GAMES["maze"].declaration, "1", MAZE_EXAMPLE["shortest"], MAZE_EXAMPLE["board"]])
    assert {positions[-1]["status"] for positions in ask("play", cases)} == {"won"}


@pytest.mark.parametrize("game", [*GAMES.values(), *UNLISTED], ids=lambda game: game.name)
def test_random_games_agree_at_every_step(game):
    played = {seed: random_game(game, seed) for seed in SEEDS}
    found = ask("play", [[game.declaration, seed, line] for seed, (line, _) in played.items()])
    assert found == [[*map(describe, positions)] for _, positions in played.values()]
    assert any("redeal" in line for line, _ in played.values()) == (game.max_redeals > 0)


def test_dead_gaps_and_finished_runs_follow_each_games_rules():
    cases = [
        ("rush-hour", "2S KS -- -- 5H", [2, 3], [0]),
        ("rush-hour", "-- -- 7S -- 5H", [], []),
        ("mini-rush", "2S 3S 7S -- 5H", [3], [0, 1]),
        ("free-parking", "2S KS -- -- 5H", [], [0]),
        ("free-parking", "2S KS -- -- 2H", [2, 3], [0]),
        ("free-parking", "3S 4S 5S 6S 7S 8S 9S TS JS QS 5H KS -- 5D", [12], []),
        ("blue-moon", "AS -- 2S KS -- 5H", [4], [0]),
        ("maze", "AS 2S -- 3S 5H", [], [0, 1]),
        ("classic-maze", "-- AS 2S -- 3S 5H", [], [1, 2, 4]),
    ]
    boards = []
    for name, start, _, _ in cases:
        game, cards = GAMES[name], start.split()
        filler = ["4C"] * (game.rows * game.columns - len(cards))
        boards.append([game.declaration, " ".join(cards + filler)])
    assert ask("marks", boards) == [{"dead": dead, "settled": runs} for _, _, dead, runs in cases]
