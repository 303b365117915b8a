"""The boards are rendered once for everyone, and still show every change at once."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.analysis import pars
from games.challenges import dailies, streaks
from games.clubs import clubs
from games.engine import Status, parse_action
from games.fair_play import rulings
from games.play import attempts
from games.players.guests import create_guest
from games.players.models import Player
from leaderboard.profiles import statistics
from tests.benchmarks import seeding
from tests.support.data import (
    WIN,
    attempt_by,
    browser_client,
    let_become_final,
    made_up_result,
    make_challenge,
    make_dailies,
    make_organiser,
    play,
    rule,
)

pytestmark = pytest.mark.django_db
BOARDS, ROW = "leaderboard/boards/boards.html", "leaderboard/boards/row.html"


def rendered(response):
    return [each.name for each in response.templates if each.name in (BOARDS, ROW)]


def test_a_refresh_renders_only_what_has_changed(client):
    seeding.results(40)
    path, last = "/challenges/board-40/boards/", Player.objects.latest("attempts__moves_order")
    assert rendered(client.get(path)) == [ROW] * 40 + [BOARDS]
    assert rendered(client.get(path)) == []
    assert [rendered(browser_client(last).get(path)) for _ in range(2)] == [[ROW], []]
    attempt_by("Ada", last.attempts.get().challenge, [WIN[0], "resign"])
    assert rendered(client.get(path)) == [BOARDS]


@pytest.mark.parametrize(("part", "anonymous", "signed_in"), [("", 6, 15), ("boards/", 6, 12)])
def test_the_number_of_queries(client, part, anonymous, signed_in):
    player = attempt_by("Ada", make_challenge(), WIN).player
    for reader, expected in ((client, anonymous), (browser_client(player), signed_in)):
        reader.get(f"/challenges/cup/{part}")
        with CaptureQueriesContext(connection) as made:
            reader.get(f"/challenges/cup/{part}")
        assert len(made) == expected


def rename(attempt):
    Player.objects.filter(pk=attempt.player_id).update(username="Renamed")


def delete(attempt):
    Player.objects.filter(pk=attempt.player_id).update(is_deleted=True)


def void(attempt):
    rule(attempt, "void")


def annul(attempt):
    rulings.annul(make_organiser(), attempt.challenge, annulled=True)


def lower_par(attempt):
    pars.record("maze", attempt.deal, [parse_action(move) for move in WIN[:50]])


def add_a_bot(attempt):
    attempt_by(create_guest(is_bot=True), attempt.challenge, ["resign"])


def end(attempt):
    let_become_final()


@pytest.mark.parametrize("change", [rename, delete, void, annul, lower_par, add_a_bot, end])
def test_a_cached_page_equals_a_fresh_one_after_a_change(client, monkeypatch, change):
    cup = make_challenge()
    win, bob = attempt_by("Ada", cup, WIN), attempt_by("Bob", cup, ["resign"]).player
    club = clubs.create_club(bob, "Ours").club
    clubs.join(win.player, club.invitation)
    member, leader = browser_client(bob), browser_client(win.player)

    def pages():
        found = [
            client.get("/challenges/cup/"),
            leader.get("/challenges/cup/boards/"),
            member.get("/challenges/cup/boards/", {"club": club.pk}),
        ]
        return [re.sub(r'(value|data-countdown|data-reload-in)=".*?"', "", x.text) for x in found]

    before = pages()
    change(win)
    after = pages()
    assert all(old != new for old, new in zip(before, after, strict=True))
    monkeypatch.setattr("games.lib.cache._PREFIX", "empty")
    assert pages() == after


def test_a_name_cannot_imitate_the_place_of_a_row():
    cup = make_challenge()
    Player.objects.filter(pk=attempt_by("Ada", cup, ["resign"]).player_id).update(
        username="<!--end-->"
    )
    page = browser_client(Player.objects.get()).get("/challenges/cup/boards/").text
    assert page.count("&lt;!--end--&gt;") == page.count('class="mine"') == 2


def test_a_shared_page_counts_down_from_the_time_of_each_request(client, monkeypatch):
    make_challenge()

    def left_ms():
        return int(re.search(r'data-reload-in="(\d+)"', client.get("/challenges/cup/").text)[1])

    first, later = left_ms(), timezone.now() + timedelta(seconds=30)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert first - left_ms() == pytest.approx(30_000, abs=1000)


def test_a_clubs_view_follows_its_members_and_their_retries():
    golf = make_challenge(golf=True)
    ada, bob = (attempt_by(name, golf, ["resign"]).player for name in ("Ada", "Bob"))
    club, client = clubs.create_club(ada, "Ours").club, browser_client(ada)

    def names():
        page = client.get("/challenges/cup/boards/", {"club": club.pk}).text
        return re.findall(r'data-rank="(\d+)".*?<bdi>(.*?)<', page, re.DOTALL)

    assert names() == [("1", "Ada")]
    clubs.join(bob, club.invitation)
    assert sorted(names()) == [("1", "Ada"), ("1", "Bob")]
    attempt_by(bob, golf, WIN)
    assert names() == [("1", "Bob"), ("2", "Ada")]


def test_a_veterans_cached_streak_and_totals_follow_each_result(monkeypatch):
    monkeypatch.setattr(streaks, "_MANY_WINS", 0)
    monkeypatch.setattr(statistics, "_MANY_GAMES", 0)
    ada, today = create_guest("Ada"), dailies.today()

    def record(with_private=False):
        (totals,) = statistics.totals_of(ada, with_private=with_private)
        return streaks.streak_of(ada).current, totals.won

    facts = {"status": Status.WON, "moves": 60, "time_ms": 1000, "progress": 48}
    for back in (0, 1):
        (daily,) = make_dailies(today - timedelta(days=back), ["maze"])
        (win := made_up_result(daily, ada, **facts)).save()
        assert record() == (back + 1, back + 1)
    rule(win, "void")
    play(attempts.start_practice(ada, "maze", seed="1", private=True), WIN)
    assert [record(with_private=True), record()] == [(1, 2), (1, 1)]
