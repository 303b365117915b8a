"""Every game of the catalogue goes through every part of the site."""

from io import StringIO

import pytest
from django.core.management import call_command

from games.challenges import dailies
from games.challenges.challenges import save_challenge
from games.challenges.schedules.columns import meaning
from games.challenges.streaks import streak_of
from games.clubs import clubs
from games.engine import GAMES, Ranking, format_board
from games.fair_play import screening
from games.models import Attempt, Challenge, Flag, StockDeal
from games.play import live
from games.players.guests import create_guest
from leaderboard import recompute
from leaderboard.boards import tallies
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_become_final,
    made_up_result,
    make_challenge,
    make_dailies,
    make_race,
)
from tests.vectors import WHOLE_GAMES

pytestmark = pytest.mark.django_db
every_game = pytest.mark.parametrize("game", GAMES)
CASES = {case["game"]: case for case in reversed(WHOLE_GAMES)}
CASES["maze"] = {"seed": "1", "actions": WIN, "progress": 48}


@every_game
def test_a_challenge_is_played_ranked_and_proven(game, client, tmp_path):
    case = CASES[game]
    challenge = make_challenge(game=game, seed=case["seed"])
    attempt = attempt_by("Ada", challenge, case["actions"])
    attempt_by("Bob", challenge, ["resign"])
    let_become_final()
    recompute.catch_up()
    rows = api_client().get("/api/v1/challenges/cup/leaderboard").json()["items"]
    assert (rows[0]["player"]["name"], rows[0]["progress"]) == (
        "Ada",
        case["progress"],
    )
    for path in (challenge.get_absolute_url(), f"/players/{attempt.player_id}/"):
        assert GAMES[game].title in client.get(path).text
    proof = tmp_path / "cup.json"
    proof.write_bytes(client.get("/challenges/cup/proof.json").getvalue())
    call_command("check_challenge", proof, stdout=StringIO())
    call_command("verify_results", stdout=StringIO())


@every_game
def test_it_is_practised_raced_and_set_in_a_club(game):
    ada, bob = create_guest("Ada"), create_guest("Bob")
    dealt = format_board(GAMES[game].deal("1"))
    body = {"game": game, "layout": dealt}
    practice = api_client(ada).post("/api/v1/practice", body, "application/json").json()
    assert practice["state"]["board"] == dealt
    assert GAMES[game].title in browser_client(ada).get(f"/practice/?game={game}").text

    race, racing = make_race(ada, bob, game=game)
    assert {attempt.deal for attempt in racing} == {dealt}
    assert browser_client(ada).get(race.get_absolute_url()).status_code == 200

    StockDeal.objects.create(game=game, seed="1")
    assert clubs.create_club_challenge(clubs.create_club(ada, "Club"), game, "", 1).deal == dealt


@every_game
def test_a_schedule_may_call_it_by_any_of_its_names(game):
    names = [game, *GAMES[game].titles.values(), *GAMES[game].other_names]
    assert {meaning("game", name.upper()) for name in names} == {game}


def test_the_api_lists_the_games(settings):
    settings.DAILY_GAMES = ["blue-moon"]
    listed = api_client().get("/api/v1/games").json()
    games = {each.pop("name"): each for each in listed["items"]}
    assert (list(games), listed["next"]) == (list(GAMES), None)
    assert [name for name, each in games.items() if each["daily"]] == ["blue-moon"]
    shape = {"rows": 4, "columns": 14, "cards": 52, "redeals": 2, "minutes": 10}
    assert games["red-moon"] == {
        "title": "Red Moon",
        "family": "rush-hour",
        "daily": False,
        **shape,
    }
    assert (games["mini-maze"]["cards"], games["mini-maze"]["family"]) == (24, "maze")


@pytest.mark.parametrize(
    "path",
    [
        "/practice/?game=chess",
        "/standings/?game=chess",
        "/ratings/?game=chess",
        "/rules/chess/",
        "/races/ghost/chess/",
    ],
)
def test_a_page_of_an_unknown_game_names_the_games(client, path):
    answer = client.get(path)
    assert answer.status_code == 404
    assert all(game.title in answer.text for game in GAMES.values())


def test_a_request_for_an_unknown_game_names_the_games():
    player = create_guest()
    for path in ("practice", "races"):
        answer = api_client(player).post(f"/api/v1/{path}", {"game": "x"}, "application/json")
        assert answer.status_code == 400
        assert all(name in answer.json()["message"] for name in GAMES)
    assert "Classic Maze" in browser_client(player).post("/races/quick/", {"game": "x"}).text


@pytest.mark.parametrize(
    ("game", "progress", "points"),
    [("rush-hour", 47, 15), ("rush-hour", 24, 8), ("mini-rush", 12, 8), ("blue-moon", 51, 15)],
)
def test_a_loss_earns_points_by_its_share_of_the_cards(game, progress, points):
    [daily] = make_dailies(games=[game])
    facts = {"status": "lost", "moves": 9, "time_ms": 9, "progress": progress}
    made_up_result(daily, create_guest(), **facts).save()
    recompute.catch_up()
    rows = api_client().get("/api/v1/standings", {"game": game}).json()["items"]
    assert [row["points"] for row in rows] == [points]


@pytest.mark.parametrize("by", ["moves", "time"])
def test_a_loss_with_over_48_cards_in_order_comes_after_the_wins(by):
    challenge = make_challenge(game="blue-moon")
    results = [
        ("won", 52, 900),
        ("lost", 51, 80),
        ("lost", 51, 90),
        ("lost", 49, 9),
        ("lost", 48, 5),
    ]
    for status, progress, moves in results:
        facts = {"status": status, "moves": moves, "time_ms": 10**6, "progress": progress}
        made_up_result(challenge, create_guest(), **facts).save()
    rows = api_client().get("/api/v1/challenges/cup/leaderboard", {"by": by}).json()["items"]
    assert [(row["status"], row["progress"], row["moves"]) for row in rows] == results
    for rank, attempt in enumerate(challenge.attempts.order_by(f"{by}_order")):
        assert tallies.count_before(challenge, Ranking(by), getattr(attempt, f"{by}_order")) == rank
    assert tallies.by_moves(challenge) == {900: 1, None: 4}
    assert tallies.faults(challenge) == []


def test_standings_and_profiles_offer_only_the_games_that_are_played(client, settings):
    settings.DAILY_GAMES, ada = ["mini-rush", "montana", "maze"], create_guest()
    for daily in make_dailies(games=settings.DAILY_GAMES)[1:]:
        attempt_by(ada, daily, ["resign"])
    recompute.catch_up()
    for path in ("/standings/", f"/players/{ada.pk}/"):
        page = client.get(path).text.replace("The Rush Hour family", "")
        assert [game.title for game in GAMES.values() if game.title in page] == ["Maze", "Montana"]


def test_the_home_page_suggests_the_quickest_daily_that_is_left(settings):
    settings.DAILY_GAMES, ada = ["maze", "mini-maze", "mini-rush"], create_guest()
    made, home = make_dailies(games=settings.DAILY_GAMES), browser_client(ada)
    page = home.get("/")
    assert [each.challenge for each in page.context["dailies"]] == made
    assert page.context["suggested"].challenge.game == "mini-maze"
    assert all(word in page.text for word in ("Start here", "solitaire", "patience", "Gaps"))

    attempt_by(ada, made[1], ["resign"])
    page = home.get("/")
    assert (page.context["suggested"].challenge.game, "Start here" in page.text) == (
        "mini-rush",
        False,
    )


def test_a_win_of_any_daily_keeps_the_streak():
    case, ada = CASES["mini-rush"], create_guest()
    attempt_by(ada, dailies.create("mini-rush", dailies.today(), case["seed"]), case["actions"])
    assert streak_of(ada).current == 1


def test_a_challenge_keeps_a_slug_that_a_later_game_has_made_a_dailys():
    cup = make_challenge()
    Challenge.objects.update(slug="montana-2027-04-03")
    cup.refresh_from_db()
    cup.title = "Renamed"
    save_challenge(cup)
    assert Challenge.objects.get().title == "Renamed"


def test_the_tv_follows_the_largest_share_of_cards_in_order():
    for game, progress in {"maze": 30, "mini-maze": 20}.items():
        attempt = attempt_by(game, make_challenge(game, game))
        Attempt.objects.filter(pk=attempt.pk).update(progress=progress)
    assert live.featured(None, "").game == "mini-maze"


def test_a_challenge_with_no_seed_takes_a_winnable_deal_if_one_is_in_stock():
    StockDeal.objects.create(game="red-moon", seed="winnable")
    for slug in ("first", "second"):
        call_command(
            "create_challenge", game="red-moon", slug=slug, stdout=StringIO(), stderr=StringIO()
        )
    first, second = Challenge.objects.order_by("pk")
    assert (first.seed, len(second.seed), second.deal_is_provisional) == ("winnable", 32, False)


@pytest.mark.parametrize(("game", "flags"), [("mini-rush", 0), ("maze", 1)])
def test_the_same_moves_are_suspect_only_in_a_long_game(game, flags):
    challenge = make_challenge(game=game, seed=CASES[game]["seed"])
    for name in ("Ada", "Bob"):
        attempt_by(name, challenge, CASES[game]["actions"])
    screening.screen_waiting()
    assert Flag.objects.filter(kind=Flag.Kind.SAME_LINE).count() == flags
