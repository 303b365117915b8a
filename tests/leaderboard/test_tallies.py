"""Ranks come from tallies. Whatever happens to the attempts, they must equal a plain count."""

import random

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from games.engine import Ranking, Status
from games.fair_play.verification import challenge_faults
from games.models import Attempt
from games.players.models import Player
from leaderboard.boards.leaderboards import Leaderboard
from leaderboard.models import Tally
from tests.support.data import WIN, api_client, attempt_by, made_up_result, make_challenge


def fill(challenge, count):
    """Close together, so that there are ties, and results on the edges of stretches."""
    dice = random.Random(count)
    names = [f"{challenge.slug} {number}" for number in range(count)]
    for player in Player.objects.bulk_create(Player(username=n, name_key=n) for n in names):
        made_up_result(
            challenge,
            player,
            status=dice.choice([Status.WON, Status.WON, Status.LOST]),
            moves=dice.randrange(3),
            time_ms=dice.choice([0, 512, 8192, 65_536, 10**9]) + dice.randrange(-1, 2) + 1,
            progress=dice.choice([0, 47]),
        ).save()


@pytest.mark.parametrize("by", Ranking)
def test_ranks_equal_a_plain_count_after_results_come_change_and_go(db, by):
    cup, other = make_challenge(), make_challenge("other")
    fill(cup, 150)
    fill(other, 20)
    keys = list(cup.attempts.values_list("pk", flat=True))
    Attempt.objects.filter(pk__in=keys[:30]).update(ranked=False)
    Attempt.objects.filter(pk__in=keys[:10]).update(ranked=True)
    Attempt.objects.filter(pk__in=keys[30:40]).delete()
    Attempt.objects.filter(pk__in=keys[40:50]).update(moves_order=F("moves_order") + (1 << 40))

    orders = list(
        Attempt.objects.on_the_boards().filter(challenge=cup).values_list(f"{by}_order", flat=True)
    )
    board, cursor, rows = Leaderboard(cup, by), "", []
    while cursor is not None:
        page = board.rows_page(cursor, 7)
        rows, cursor = rows + page.rows, page.next
    assert len(rows) == board.size() == 120
    for row in rows:
        own = getattr(row.attempt, f"{by}_order")
        assert row.rank == board.rank(row.attempt) == 1 + sum(each < own for each in orders)
        assert board.behind(row.attempt) == sum(each > own for each in orders)
    assert list(challenge_faults(cup)) == []


def test_a_page_takes_as_many_queries_whatever_the_size_of_its_board(db):
    counts = []
    for size in (3, 120):
        cup = make_challenge(f"cup{size}")
        fill(cup, size)
        api = api_client(cup.attempts.first().player)
        with CaptureQueriesContext(connection) as queries:
            assert api.get(f"/api/v1/challenges/{cup.slug}/leaderboard").json()["me"]
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_verification_finds_a_wrong_tally_and_a_recount_mends_it(db):
    cup = make_challenge()
    attempt_by("Ada", cup, WIN)
    Tally.objects.filter(ranking="time").update(results=2)
    assert "tallies" in next(challenge_faults(cup))
    call_command("recount_boards")
    assert list(challenge_faults(cup)) == []
