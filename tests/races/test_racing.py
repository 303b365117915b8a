import pytest

from games.jobs import scheduler
from games.lib.errors import ConflictError
from games.play import access, attempts
from games.players.guests import create_guest
from tests.support.data import (
    WIN,
    api_client,
    browser_client,
    let_pass,
    make_account,
    make_race,
    play,
    rule,
)


def described(race, viewer=None):
    return api_client(viewer).get(f"/api/v1/races/{race.pk}").json()


def ranks(rows):
    return [(row["rank"], row["player"]["name"]) for row in rows]


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("time", [(1, "Bob"), (2, "Ada"), (2, "Dan"), (4, "Cat")]),
        ("moves", [(1, "Ada"), (1, "Dan"), (3, "Bob"), (4, "Cat")]),
    ],
)
def test_the_results_are_those_of_the_board(ada, bob, cat, by, expected):
    race, games = make_race(ada, bob, cat, create_guest("Dan"), by=by)
    play(games[0], WIN, 90_000)
    play(games[1], [WIN[0], "undo", *WIN], 60_000)
    play(games[2], [*WIN[:9], "resign"], 1000)
    play(games[3], WIN, 90_000)
    result = described(race)
    board = api_client().get(f"/api/v1/challenges/{result['challenge']}/leaderboard", {"by": by})
    assert ranks(result["racers"]) == expected
    assert sorted(ranks(board.json()["items"])) == expected


def test_nobody_sees_anothers_cards_or_the_seed_until_it_is_over(ada, bob):
    race, games = make_race(ada, bob, spectator_delay=5)
    play(games[0], WIN)
    slug, staff = race.challenge.slug, make_account("Boss", is_staff=True)
    for viewer in (None, ada, staff):
        client = api_client(viewer)
        assert [each["state"]["board"] for each in described(race, viewer)["racers"]] == [None] * 2
        assert client.get(f"/api/v1/attempts/{games[1].pk}").json()["state"]["board"] is None
        assert client.get(f"/api/v1/attempts/{games[1].pk}/replay").status_code == 403
        assert "seed" not in client.get(f"/api/v1/challenges/{slug}").json()

    play(games[1], ["resign"])
    scheduler.tick()
    assert access.view_history(None, games[1].pk).shows_cards
    assert described(race)["racers"][1]["state"]["board"] == race.challenge.deal
    assert api_client().get(f"/api/v1/challenges/{slug}").json()["seed"] == "1"


def test_no_other_way_leads_to_a_running_races_deal(ada, bob, cat):
    race, games = make_race(ada, bob)
    play(games[0], ["resign"])
    for player in (ada, cat):
        for way in (attempts.start, attempts.give_up):
            with pytest.raises(ConflictError, match="being raced"):
                way(player, race.challenge)
    with pytest.raises(ConflictError):
        attempts.start_practice(cat, "maze", seed="1")
    assert attempts.start(bob, race.challenge) == games[1]


def test_the_time_limit_ends_it_with_no_grace(ada, bob):
    race, games = make_race(ada, bob, time_limit=180)
    play(games[1], WIN[:30])
    let_pass(seconds=179)
    assert described(race)["status"] == "running"
    let_pass(seconds=1)
    result = described(race)
    assert (result["status"], result["time_ms"]) == ("over", 180_000)
    assert ranks(result["racers"]) == [(1, "Bob"), (2, "Ada")]
    assert {each["state"]["status"] for each in result["racers"]} == {"expired"}


def test_bots_and_voided_results_take_no_place_from_people(ada, bob):
    race, games = make_race(create_guest("Robot", is_bot=True), ada, bob)
    for game, time_ms in zip(games, (100, 50_000, 60_000), strict=True):
        play(game, WIN, time_ms)
    assert ranks(described(race)["racers"]) == [(1, "Ada"), (2, "Bob"), (1, "Robot")]
    rule(games[1], "void")
    assert ranks(described(race)["racers"]) == [(1, "Bob"), (None, "Ada"), (1, "Robot")]


def test_a_running_races_other_pages_lead_to_it_and_no_list_of_challenges_has_it(ada, bob):
    race, games = make_race(ada, bob)
    client = browser_client(ada)
    for path in (f"/play/{games[0].pk}/", f"/watch/{games[1].pk}/", f"/challenges/race-{race.pk}/"):
        assert client.get(path).url == f"/races/{race.pk}/"
    assert api_client().get("/api/v1/challenges").json()["items"] == []
    for path in ("/", "/challenges/"):
        assert race.challenge.slug not in client.get(path).text
