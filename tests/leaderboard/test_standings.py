import random
from datetime import date, timedelta

import pytest
from django.core.management import call_command

from games.accounts.merging import merge_guest
from games.analysis import pars
from games.challenges import dailies
from games.challenges.streaks import streak_of
from games.clubs import clubs
from games.jobs import queue
from games.models import Attempt, Challenge
from games.players.guests import create_guest
from leaderboard import recompute
from leaderboard.boards import tallies
from leaderboard.models import Rating, RatingChange, Score, Total
from leaderboard.ranking import placings
from leaderboard.ratings import ratings
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    let_pass,
    made_up_result,
    make_account,
    make_challenge,
    make_race,
    play,
    rule,
)

MONDAY = date(2026, 3, 30)


@pytest.fixture
def players(db):
    return [create_guest(name) for name in ("Ada", "Bob", "Cat", "Dan")]


def hold(day, results):
    """A final daily. Each player has (moves, seconds) for a win, or else their progress."""
    daily = dailies.create("maze", MONDAY + timedelta(days=day), "1")
    for player, result in results.items():
        facts = {"status": "resigned", "moves": 9, "time_ms": 9, "progress": result}
        if isinstance(result, tuple):
            facts = {"status": "won", "moves": result[0], "time_ms": result[1], "progress": 48}
        attempt = made_up_result(daily, player, **facts)
        attempt.by_bot = player.is_bot
        attempt.save()
    return daily


def listed(path, field, viewer=None, **query):
    recompute.catch_up()
    rows = api_client(viewer).get(f"/api/v1/{path}", {"game": "maze", **query}).json()["items"]
    return [(row["rank"], row["player"]["name"], row[field]) for row in rows]


def points(period="all", **query):
    return listed("standings", "points", period=period, **query)


def derived():
    recompute.catch_up()
    return [
        {(*row.values(),)[1:] for row in model.objects.values()}
        for model in (Score, Total, RatingChange, Rating)
    ]


def test_points_are_as_the_page_explains(players, client):
    ada, bob, cat, dan = players
    hold(0, {ada: (60, 100), bob: (70, 50), cat: (80, 200), dan: 47})
    assert points() == [(1, "Bob", 90), (1, "Ada", 90), (3, "Cat", 60), (4, "Dan", 15)]
    assert "A win brings 20." in client.get("/standings/").text


def test_weeks_begin_on_monday_and_months_on_the_first(players):
    for day in (-1, 0, 2):
        hold(day, {players[0]: (60, 100)})
    assert points() == [(1, "Ada", 300)]
    assert [points("week", day=each)[0][2] for each in ("2026-03-29", "2026-04-05")] == [100, 200]
    assert [points("month", day=each)[0][2] for each in ("2026-03-01", "2026-04-30")] == [200, 100]
    assert points("week") == listed("standings", "points", game="rush-hour", period="all") == []


def test_todays_points_follow_each_result_when_the_worker_asks(players):
    def ask():
        recompute.Recomputer()()
        return list(Total.objects.filter(period="all").order_by("player").values_list("points"))

    daily = dailies.create("maze", dailies.today(), "1")
    attempt_by(players[0], daily, WIN, 90_000)
    assert ask() == [(100,)]
    attempt_by(players[1], daily, WIN, 80_000)
    assert ask() == [(60,), (100,)]
    assert not Rating.objects.exists()
    assert queue.upkeep.has_listeners()


def test_a_club_and_the_bots_have_tables_of_their_own(players):
    ada, bob, cat, _ = players
    hold(0, {create_guest("Robot", is_bot=True): (50, 1), ada: (60, 9), bob: (61, 10), cat: 3})
    club = clubs.create_club(bob, "Two").club
    clubs.join(cat, club.invitation)
    assert points() == [(1, "Ada", 100), (2, "Bob", 74), (3, "Cat", 1)]
    assert points(club=club.pk, viewer=cat) == [(1, "Bob", 74), (2, "Cat", 1)]
    assert points(bots=True) == [(1, "Robot", 100)]
    assert [row[:2] for row in listed("ratings", "rating", cat, club=club.pk)] == [
        (1, "Bob"),
        (2, "Cat"),
    ]


def test_a_rating_is_provisional_for_four_games_and_listed_after_the_others(players, client):
    ada, bob, cat, _ = players
    for day in range(4):
        hold(day, {ada: (60, 10), bob: (70, 20)})
    assert listed("ratings", "provisional") == [(1, "Ada", True), (2, "Bob", True)]
    hold(4, {ada: (60, 10), bob: (70, 20), cat: (55, 5)})
    assert listed("ratings", "provisional") == [
        (1, "Ada", False),
        (2, "Bob", False),
        (3, "Cat", True),
    ]
    ratings = {name: value for _, name, value in listed("ratings", "rating")}
    assert ratings["Bob"] < 1500 < min(ratings["Ada"], ratings["Cat"])

    history = client.get(f"/api/v1/ratings/{bob.pk}?game=maze").json()["items"]
    assert [each["games"] for each in history] == [5, 4, 3, 2, 1]
    assert history[0]["rating"] == ratings["Bob"]
    chart = client.get(f"/players/{bob.pk}/").context["details"].chart
    heights = [int(point.split(",")[1]) for point in chart.provisional.split()]
    assert len(heights) == 6
    assert heights == sorted(heights)


def test_ratings_find_the_true_order_in_a_large_field(db):
    noise, crowd = random.Random(1), [create_guest() for _ in range(40)]
    for day in range(20):
        scores = (round(1000 + 10 * weakness + noise.gauss(0, 60)) for weakness in range(40))
        hold(day, {player: (score, score) for player, score in zip(crowd, scores, strict=True)})
    ranks = {name: rank for rank, name, _ in listed("ratings", "rating")}
    assert max(abs(ranks[player.name] - true) for true, player in enumerate(crowd, start=1)) <= 6


def test_a_race_is_rated_by_its_own_board_and_a_custom_challenge_is_not(players):
    ada, bob, cat, dan = players
    cup = make_challenge(seed="2")
    for player in (cat, dan):
        attempt_by(player, cup, ["resign"])
    _, games = make_race(ada, bob, by="moves")
    play(games[0], [WIN[0], "undo", *WIN], 10_000)
    play(games[1], WIN, 20_000)
    let_pass(hours=2)
    assert [name for _, name, _ in listed("ratings", "rating")] == ["Bob", "Ada"]
    assert points() == []


@pytest.fixture
def season(players, monkeypatch):
    monkeypatch.setattr(placings, "_BATCH_SIZE", 2)
    ada, bob, cat, dan = players
    return [
        hold(0, {ada: (50, 1), bob: (70, 20)}),
        hold(1, {bob: (60, 30), cat: (65, 40)}),
        hold(2, {cat: (60, 30), dan: (60, 40)}),
    ]


def test_one_command_rebuilds_the_same_from_the_attempts(season):
    before = derived()
    assert all(before)
    Total.objects.update(points=7)
    RatingChange.objects.filter(challenge=season[0]).delete()
    call_command("rebuild_standings")
    assert derived() == before


def test_voiding_corrects_all_that_followed_as_if_it_had_never_been_played(season, players):
    before, dans = derived(), Rating.objects.get(player=players[3]).mu
    suspect = Attempt.objects.get(challenge=season[0], player=players[0])
    rule(suspect, "void")
    voided = derived()
    assert Rating.objects.get(player=players[3]).mu != dans  # Two games removed from the suspect.
    assert streak_of(players[0]).best == 0
    assert (tallies.size(season[0]), tallies.faults(season[0])) == (1, [])

    rule(suspect, "")
    assert derived() == before
    suspect.delete()
    recompute.rebuild()
    assert derived() == voided
    assert not Challenge.objects.filter(revision__isnull=False).exists()


def test_a_ruling_recomputes_each_later_daily_once_and_as_a_rebuild_would(db, monkeypatch):
    noise, crowd = random.Random(2), [create_guest() for _ in range(12)]
    days = [
        hold(day, {each: (noise.randrange(50, 99), 9) for each in noise.sample(crowd, 3)})
        for day in range(25)
    ]
    derived()
    rated, rate = [], ratings.rate
    monkeypatch.setattr(ratings, "rate", lambda *given: rated.append(given[0].day) or rate(*given))
    rule(days[1].attempts.earliest("moves"), "void")
    voided = derived()
    assert len(rated) > 15
    assert rated == sorted(set(rated))
    assert rated[0] == days[1].day
    recompute.rebuild()
    assert derived() == voided


def test_voiding_a_latest_game_restores_the_rating_before_it(season, players):
    _, _, cat, dan = players
    derived()
    rule(Attempt.objects.get(challenge=season[2], player=dan), "void")
    derived()
    earlier = RatingChange.objects.get(player=cat)
    assert earlier.challenge == season[1]
    assert Rating.objects.values_list("mu", "games").get(player=cat) == (earlier.mu, 1)
    assert not Rating.objects.filter(player=dan).exists()


def test_a_par_names_nobody_while_the_game_that_set_it_is_void(players):
    win = attempt_by(players[0], make_challenge(), WIN)
    for ruling, holder in (("void", None), ("", players[0])):
        rule(win, ruling)
        assert (pars.par_of(win).par, pars.par_of(win).set_by) == (len(WIN), holder)


def test_points_and_ratings_follow_a_guest_into_an_account(players):
    daily = dailies.create("maze", dailies.today(), "1")
    for player, time_ms in zip(players, (1000, 2000), strict=False):
        attempt_by(player, daily, WIN, time_ms)
    let_pass(days=2)
    derived()
    merge_guest(players[0], make_account("Ann"))
    assert points() == [(1, "Ann", 100), (2, "Bob", 60)]
    assert [name for _, name, _ in listed("ratings", "rating")] == ["Ann", "Bob"]


@pytest.mark.parametrize("query", ["game=chess", "period=year", "day=2999-01-01", "day=0001-01-01"])
def test_an_odd_address_is_not_found(client, db, query):
    assert client.get(f"/standings/?{query}").status_code == 404
