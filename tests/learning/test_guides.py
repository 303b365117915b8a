"""The lessons, rules and summaries that follow from each game's declaration."""

from dataclasses import replace
from itertools import product

import pytest
from django.utils import translation
from django.utils.html import escape

from games.engine import GAMES, GAP, Command, Position, Status
from games.engine.cards import RANKS
from games.engine.rush_hour import Aces
from games.learning.guides import game_summary, guide_to
from games.learning.looks import colour_of
from games.titles import title_of

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def declarable_games():
    """Each family's options in every combination, on packs from the smallest to the whole."""
    for size in (3, 4, 5, 6, 9, 13):
        ranks = RANKS[:size]
        for aces, from_right, (count, any_time, at_random) in product(
            Aces, (False, True), [(0, False, False), (1, True, False), (4, True, True)]
        ):
            yield replace(
                GAMES["rush-hour"],
                ranks=ranks,
                aces=aces,
                fills_from_right=from_right,
                max_redeals=count,
                redeals_at_any_time=any_time,
                random_gaps=at_random and aces is Aces.TAKEN_OUT,
            )
        for rows, is_ring in product((4, 5, 7), (False, True)):
            columns = -(-4 * size // rows)
            undealt = tuple(range(rows * columns - 4 * size))
            shape = {"rows": rows, "columns": columns, "undealt": undealt}
            yield replace(GAMES["mini-maze"], ranks=ranks, is_ring=is_ring, **shape)


def play_lesson(game):
    lesson = guide_to(game).lesson()
    board = game.parse_board(" ".join(lesson.board))
    positions = [Position.start(game, lesson.seed, board=board)]
    for action in lesson.actions:
        positions.append(positions[-1].apply(action))
    return lesson, positions


@every_game
def test_a_lesson_is_won_under_its_games_rules(game):
    lesson, positions = play_lesson(game)
    assert positions[-1].status is Status.WON
    assert len(lesson.steps) >= 6
    assert (Command.REDEAL in lesson.actions) == game.redeals_at_any_time


def test_any_game_that_can_be_declared_has_a_guide():
    for game in declarable_games():
        guide = guide_to(game)
        lesson, positions = play_lesson(game)
        assert lesson.steps, game.declaration
        assert positions[-1].status is Status.WON, game.declaration
        pictures = " ".join(rule.picture for rule in guide.rules())
        assert len({len(row) for row in guide.sketch()}) == 1, game.declaration
        assert set(pictures.split()) <= {*positions[0].board, GAP}, game.declaration


@pytest.mark.parametrize(
    ("name", "difference"),
    [
        ("addiction", {"redeals_at_any_time": False}),
        ("free-parking", {"fills_from_right": False}),
        ("classic-maze", {"is_ring": True}),
    ],
)
def test_a_lesson_cannot_be_won_without_its_games_difference(name, difference):
    game = GAMES[name]
    lesson = guide_to(game).lesson()
    assert not lesson.wins(replace(game, **difference))
    assert lesson.wins(game)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mini-rush", "from two to seven"),
        ("mini-rush", "1 redeal, for when no move is left"),
        ("mini-maze", "from ace to six"),
        ("montana", "2 redeals, for when no move is left"),
        ("addiction", "the gaps fall at random"),
        ("free-parking", "the one on its right"),
        ("blue-moon", "where the aces fell"),
        ("red-moon", "a gap after each ace"),
        ("classic-maze", "nothing follows the last"),
        ("classic-maze", "bottom right corner"),
    ],
)
def test_the_lesson_and_the_rules_both_state_a_games_difference(name, words):
    def states_it(game):
        guide = guide_to(game)
        lesson = " ".join(text for _, text in guide.lesson().steps)
        rules = " ".join([guide.goal(), *(rule.text for rule in guide.rules())])
        return words in lesson, words in rules

    assert states_it(GAMES[name]) == (True, True)
    assert states_it(GAMES[GAMES[name].family]) == (False, False)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_no_two_games_share_a_summary(language):
    with translation.override(language):
        assert len({game_summary(game) for game in GAMES.values()}) == len(GAMES)


def test_no_two_games_share_a_colour_or_an_icons_drawing():
    assert len({colour_of(game) for game in GAMES.values()}) == len(GAMES)
    assert len({tuple(guide_to(game).sketch()) for game in GAMES.values()}) == len(GAMES)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_page_of_games_leads_to_each_games_rules_and_lesson(client, db, language):
    def read(path):
        return client.get(path, headers={"Accept-Language": language}, follow=True).text

    page = read("/rules/")
    assert page.index("/rules/mini-maze/") < page.index("/rules/rush-hour/")
    for game in GAMES.values():
        with translation.override(language):
            facts = [title_of(game), game_summary(game), *game.other_names]
            advice = guide_to(game).strategy()
        assert all(escape(text) in page for text in [*facts, f"/practice/?game={game.name}"])
        assert len(advice) == 3
        for path in (f"/rules/{game.name}/", f"/lesson/{game.name}/"):
            assert path in page
            found = read(path)
            assert all(escape(text) in found for text in advice)
