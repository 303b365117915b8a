"""The result panel: ranks, the shared text, personal bests and the next step."""

import re

import pytest

from games.challenges import dailies
from games.play import attempts
from tests.leaderboard.games import play_daily, practise, with_detours
from tests.support.data import (
    WIN,
    attempt_by,
    browser_client,
    make_account,
    make_challenge,
    make_dailies,
    play,
    rule,
)
from tests.vectors import SOLUTIONS, WHOLE_GAMES

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return make_account()


def result_of(attempt):
    return browser_client(attempt.player).get(f"/results/{attempt.pk}/")


def picture_of(attempt):
    return result_of(attempt).context["share_text"].splitlines()[1:-2]


def main_button(attempt):
    [label] = re.findall(
        r'class="(?:button )?primary".*?([^>]+)</(?:a|button)>', result_of(attempt).text
    )
    return label


def test_a_result_has_ranks_a_percentile_and_a_text_without_spoilers(ada):
    mine = play_daily(ada, 0)
    for name, actions in {"Bob": with_detours(1), "Cy": with_detours(1), "Di": ["resign"]}.items():
        attempt_by(name, mine.challenge, actions, time_ms=500)
    attempt_by("Tie", mine.challenge, WIN)
    page = result_of(mine).context
    assert [page[key] for key in ("moves_rank", "time_rank", "size", "percentile")] == [1, 3, 5, 75]
    assert [(bar.label, bar.count, bar.is_yours) for bar in page["bars"]] == [
        ("59", 2, True),
        ("60", 0, False),
        ("61", 2, False),
        ("", 1, False),
    ]
    _, *picture, facts, link = page["share_text"].splitlines()
    assert [len(row) for row in picture] == [10] * 5
    assert set("".join(picture)) == set("⬜🟩🟨")
    assert facts == "59 moves · level with par · 0:01.0 · 🔥1"
    assert link == "http://testserver/challenges/maze0/"


def test_a_field_of_one_has_no_ranks_and_no_histogram(ada):
    mine = play_daily(ada, 0)
    parts = ('id="ranks"', 'class="histogram"')
    assert [part in result_of(mine).text for part in parts] == [False, False]
    attempt_by("Bob", mine.challenge, with_detours(1))
    assert [part in result_of(mine).text for part in parts] == [True, True]


def test_the_shared_picture_shows_each_players_own_thinking_and_undos():
    cup = make_challenge()

    def bottom_row(name, first, second):
        """The second part of the game starts with the only long think."""
        return picture_of(play(attempt_by(name, cup, first, time_ms=0), second, 60_000))[-1]

    assert bottom_row("Ada", WIN[:7], WIN[7:]) == "🟩🟨🟩🟩🟩🟩🟩🟩🟩🟩"
    assert bottom_row("Bob", WIN[:50], WIN[50:]) == "🟩🟩🟩🟩🟩🟩🟩🟩🟨🟩"
    assert bottom_row("Cy", with_detours(1)[:9], WIN[7:]) == "🟥🟨🟩🟩🟩🟩🟩🟩🟩🟩"


def test_a_shared_loss_counts_its_own_games_cards_and_stops_short_of_the_top(ada):
    actions = next(case["actions"] for case in WHOLE_GAMES if case["game"] == "mini-rush")
    lost = attempt_by(ada, make_challenge(game="mini-rush"), [*actions[:-1], "resign"])
    assert "\n22 of 24 in order\n" in result_of(lost).context["share_text"]
    assert len(picture_of(lost)) == 4


def test_only_its_player_gets_a_games_picture_and_bests(client, ada):
    page = client.get(f"/results/{play_daily(ada, 0).pk}/").text
    assert not any(part in page for part in ("course", "share-text", "personal-best", "next-step"))
    assert client.get(f"/results/{practise(ada, '2').pk}/").status_code == 404


def test_the_next_step_is_the_next_daily_and_then_a_new_deal_or_the_same_again(ada):
    maze = dailies.create("maze", dailies.today(), "1")
    [rush_hour] = make_dailies(games=["rush-hour"])
    won = attempt_by(ada, maze, WIN)
    assert main_button(won) == "Next daily: Rush Hour"
    assert f"/challenges/{rush_hour.slug}/join/" in result_of(won).text
    started = attempt_by(ada, rush_hour)
    assert main_button(won) == "Continue Rush Hour"
    assert main_button(play(started, ["resign"])) == "Try this deal again, unranked"
    assert main_button(won) == "Practise a new deal"
    golf = make_challenge(seed="2", golf=True)
    assert main_button(attempt_by(ada, golf, ["resign"])) == "Try again"


def test_a_win_says_which_personal_bests_it_has_beaten(ada):
    first = practise(ada, "1", time_ms=9000)
    shorter = practise(ada, "2", time_ms=9500)
    faster = practise(ada, "1", time_ms=8000, private=True)
    level = practise(ada, "2", time_ms=8000)

    def said(attempt):
        return " ".join(re.sub("<.*?>", "", result_of(attempt).text).split())

    assert [said(each) for each in (first, shorter, faster, level)] == [
        "Your first win at Maze!",
        "A new personal best! Your fewest moves were 59.",
        "A new personal best! Your best time was 0:09.0.",
        "",
    ]


def test_a_layout_or_a_void_win_sets_no_personal_best(ada):
    void = attempt_by(ada, make_challenge("void", seed="3"), SOLUTIONS["maze", "3"], time_ms=1)
    rule(void, "void")
    cards = void.rules.deal("2")
    for _ in range(4):
        laid_out = attempts.start_practice(ada, "maze", layout=" ".join(cards))
        play(laid_out, SOLUTIONS["maze", "2"], time_ms=1)
    assert not result_of(void).context["improvement"]
    assert not result_of(laid_out).context["improvement"]
    assert result_of(practise(ada, "1")).context["improvement"].is_first_win
