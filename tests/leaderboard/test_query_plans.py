"""A new index or constraint can make SQLite's planner walk a whole board."""

import pytest
from django.db import connection

from games.clubs import clubs
from games.jobs import scheduler
from games.models import Attempt
from tests.benchmarks import seeding
from tests.support.data import browser_client, let_become_final

pytestmark = [pytest.mark.own_services, pytest.mark.django_db]


def steps(size, query=""):
    """How many instructions SQLite runs to show the last player their board."""
    last = Attempt.objects.filter(challenge__slug=f"board-{size}").latest("moves_order")
    client, counted = browser_client(last.player), []
    connection.connection.set_progress_handler(lambda: counted.append(1), 10)
    try:
        assert 'class="mine"' in client.get(f"/challenges/board-{size}/{query}").text
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(counted)


def test_a_boards_page_does_not_read_the_whole_board():
    for size in (500, 5000):
        seeding.results(size)
    assert steps(5000) < 2 * steps(500)
    let_become_final()
    assert steps(5000) < 2 * steps(500)


def test_a_clubs_view_does_not_read_the_whole_board():
    counts = []
    for size in (500, 5000):
        seeding.results(size)
        scheduler.analyze()
        last = Attempt.objects.filter(challenge__slug=f"board-{size}").latest("moves_order")
        club = clubs.create_club(last.player, "Ours").club
        counts.append(steps(size, f"?club={club.pk}"))
    assert counts[1] < 2 * counts[0]


def test_the_statistics_call_no_table_tiny():
    seeding.results(20)
    for _ in range(2):
        scheduler.analyze()
    sizes = connection.cursor().execute("SELECT tbl, stat FROM sqlite_stat1").fetchall()
    assert {("games_attempt", "1000"), ("players_player", "1000")} <= set(sizes)
    assert min(int(stat.split()[0]) for _table, stat in sizes) == 1000
