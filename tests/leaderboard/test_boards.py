import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import Ranking
from games.jobs import scheduler
from games.play import attempts
from leaderboard.boards.leaderboards import Leaderboard
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_become_final,
    make_account,
    make_challenge,
)
from tests.vectors import WHOLE_GAMES

DETOUR = [WIN[0], "undo"]


@pytest.fixture
def cup(db):
    return make_challenge()


def fetch(player=None, **query):
    return api_client(player).get("/api/v1/challenges/cup/leaderboard", query).json()


def ranks(**query):
    return [(row["rank"], row["player"]["name"]) for row in fetch(**query)["items"]]


def test_winners_come_first_and_the_rest_follow_by_progress_then_moves(cup):
    attempt_by("quick", cup, DETOUR + WIN, time_ms=1000)
    attempt_by("neat", cup, WIN, time_ms=3000)
    attempt_by("neat and slow", cup, WIN, time_ms=4000)
    attempt_by("nearly", cup, [*WIN[:-5], "resign"], time_ms=900)
    attempt_by("dithered", cup, [*DETOUR, "resign"], time_ms=1)
    attempt_by("left at once", cup, ["resign"], time_ms=2)
    rest = [(4, "nearly"), (5, "left at once"), (6, "dithered")]
    assert ranks(by="moves") == [(1, "neat"), (2, "neat and slow"), (3, "quick"), *rest]
    assert ranks(by="time") == [(1, "quick"), (2, "neat"), (3, "neat and slow"), *rest]


def test_only_ranked_attempts_that_have_ended_are_listed(cup):
    ada = make_account()
    attempt_by(ada, cup, ["resign"])
    attempt_by(ada, cup, WIN)
    attempt_by("playing", cup, WIN[:9])
    attempts.give_up(attempt_by("gave up", cup, WIN[:9]).player, cup)
    assert [row["status"] for row in fetch()["items"]] == ["resigned"]
    let_become_final()
    scheduler.tick()
    assert [row["status"] for row in fetch()["items"]] == ["expired", "resigned"]


def test_a_row_shows_the_redeals_used(db):
    case = next(case for case in WHOLE_GAMES if case["status"] == "won")
    attempt = attempt_by(
        "Ada", make_challenge(game="rush-hour", seed=case["seed"]), case["actions"]
    )
    assert fetch(attempt.player)["me"] == {
        "rank": 1,
        "player": {"id": attempt.player_id, "name": "Ada"},
        "attempt": attempt.pk,
        "status": "won",
        "moves": len(case["actions"]),
        "redeals": 3,
        "time_ms": 1000,
        "progress": 48,
        "over_par": None,
        "perfect": False,
    }


@pytest.mark.parametrize("limit", [1, 2, 3, 7])
def test_equal_results_share_a_rank_across_pages(cup, limit):
    for number, detours in enumerate([0, 0, 1, 2, 2, 2, 3]):
        last = attempt_by(f"p{number}", cup, [*DETOUR * detours, "resign"], time_ms=number)
    seen, page = [], {"next": ""}
    while page["next"] is not None:
        page = fetch(last.player, limit=limit, cursor=page["next"])
        seen += [row["rank"] for row in page["items"]]
        assert page["me"]["rank"] == 7
    assert seen == [1, 1, 3, 4, 4, 4, 7]


def test_a_new_result_does_not_repeat_a_row_on_the_next_page(cup):
    for detours in (1, 2):
        attempt_by(f"p{detours}", cup, [*DETOUR * detours, "resign"])
    cursor = fetch(limit=1)["next"]
    attempt_by("winner", cup, WIN)
    assert ranks(cursor=cursor) == [(3, "p2")]


def test_pages_can_be_turned_back(cup):
    for number in range(7):
        attempt_by(f"p{number}", cup, ["resign"])
    board = Leaderboard(cup, Ranking.MOVES)
    first = board.rows_page(None, 3)
    second = board.rows_page(first.next, 3)
    third = board.rows_page(second.next, 3)
    assert first.previous is None
    assert board.rows_page(third.previous, 3) == second
    assert board.rows_page(second.previous, 3) == first


def test_the_page_shows_the_readers_row_once_on_each_board_whatever_the_page(cup):
    field = [attempt_by(f"p{n}", cup, [*DETOUR * n, "resign"]) for n in range(22)]
    second_page = {"moves": fetch(limit=20)["next"]}
    for attempt, rank in [(field[0], "1"), (field[21], "22")]:
        for query in ({}, second_page):
            page = browser_client(attempt.player).get("/challenges/cup/", query).text
            assert re.findall(r'class="mine".*\n.*>(\d+)<', page) == [rank, rank]


@pytest.mark.parametrize("by", Ranking)
def test_a_board_is_read_from_its_index_without_sorting(cup, by):
    players = [attempt_by(name, cup, ["resign"]).player for name in "ABC"]
    board = Leaderboard(cup, by)
    with CaptureQueriesContext(connection) as queries:
        board.rows_page(board.rows_page(None, 1).next, 1)
        board.row_of(players[0])
    explain, slow = "EXPLAIN QUERY PLAN", "SCAN (?!CONSTANT)|TEMP B-TREE"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # It does these only if no index can serve.
            cursor.execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")
            explain, slow = "EXPLAIN", "Seq Scan|Sort"
        for query in queries:
            cursor.execute(f"{explain} {query['sql']}")
            plan = str(cursor.fetchall())
            assert not re.search(slow, plan), (query["sql"], plan)
