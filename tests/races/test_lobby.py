import pytest

from games.accounts.merging import merge_guest
from games.accounts.personal_data import delete_account
from games.accounts.purging import purge
from games.jobs import scheduler
from games.lib.errors import ConflictError, ForbiddenError
from games.models import Challenge, Race, StockDeal
from games.players.guests import create_guest
from games.races import lifecycle, lobby
from games.races.state import RaceState
from tests.support.data import (
    WIN,
    api_client,
    browser_client,
    let_pass,
    make_account,
    make_race,
    play,
    stock_up,
)


@pytest.fixture
def race(ada):
    stock_up()
    return lobby.open_race(ada, Race(game="maze"))


def look(race, *present):
    return RaceState.refresh(Race.objects.get(pk=race.pk), [player.pk for player in present])


def get_ready(race, *players):
    for player in players:
        lobby.enter(player, race, ready=True)


def test_the_countdown_begins_once_two_or_more_are_there_and_all_are_ready(race, ada, bob, cat):
    get_ready(race, ada)
    lobby.enter(cat, race)
    get_ready(race, bob)
    assert look(race).stage == "lobby"
    get_ready(race, cat)
    assert look(race).stage == "countdown"


def test_there_is_no_deal_until_the_countdown_ends_and_then_one_for_all(race, ada, bob):
    get_ready(race, ada, bob)
    let_pass(seconds=4)
    assert look(race).stage == "countdown"
    assert not Challenge.objects.exists()
    let_pass(seconds=1)
    scheduler.tick()
    first, second = look(race).attempts
    assert (first.deal, first.started_at) == (second.deal, second.started_at)
    assert (first.deadline - first.started_at).total_seconds() == 900
    assert not StockDeal.objects.exists()


def test_the_countdown_is_called_off_when_too_few_are_left(race, ada, bob):
    get_ready(race, ada, bob)
    lobby.enter(bob, race, ready=False)
    assert look(race).stage == "lobby"


def test_a_latecomer_neither_stops_the_countdown_nor_races_unready(race, ada, bob, cat):
    get_ready(race, ada, bob)
    lobby.enter(cat, race)
    let_pass(seconds=5)
    assert look(race).players == [ada, bob]
    with pytest.raises(ConflictError, match="has started"):
        lobby.enter(cat, race)


def test_a_racer_whose_line_drops_in_the_countdown_keeps_their_place(race, ada, bob, cat):
    lobby.enter(cat, race)
    get_ready(race, ada, bob, cat)
    lobby.mark_disconnected(race.pk, cat.pk)
    let_pass(seconds=5)
    assert look(race).players == [ada, bob, cat]


def test_someone_who_has_gone_quiet_is_not_waited_for_and_does_not_race(race, ada, bob, cat):
    get_ready(race, cat)
    let_pass(seconds=21)
    get_ready(race, ada, bob)
    let_pass(seconds=5)
    assert look(race).players == [ada, bob]


def test_only_the_host_starts_without_the_unready(race, ada, bob, cat):
    lobby.enter(cat, race)
    get_ready(race, ada)
    with pytest.raises(ConflictError, match="two players"):
        lobby.start(ada, race)
    get_ready(race, bob)
    with pytest.raises(ForbiddenError):
        lobby.start(bob, race)
    assert lobby.start(ada, race).stage == "countdown"


@pytest.mark.parametrize("how", ["leaves", "goes quiet", "is deleted"])
def test_the_race_survives_its_host(race, ada, bob, cat, how):
    get_ready(race, bob, cat)
    if how == "leaves":
        lobby.leave(ada, race)
    elif how == "is deleted":
        delete_account(ada)
    else:
        let_pass(seconds=21)
    assert look(race, bob, cat).host == (bob if how == "is deleted" else ada)
    let_pass(seconds=5)
    assert look(race).players == [bob, cat]
    assert look(race).stage == "running"


def test_a_start_that_the_server_slept_through_is_counted_down_again(race, ada, bob):
    get_ready(race, ada, bob)
    let_pass(seconds=12)
    assert look(race).describe(look(race).at)["starts_in_ms"] > 3000


def test_with_no_deal_in_stock_the_lobby_says_so_and_waits(race, ada, bob):
    StockDeal.objects.all().delete()
    get_ready(race, ada, bob)
    assert (look(race).stage, look(race).needs_deal) == ("lobby", True)
    stock_up()
    assert look(race).stage == "countdown"


def test_64_can_race_and_the_65th_gets_only_the_place_of_one_who_is_away(race, ada, bob, cat):
    crowd = [create_guest() for _ in range(lifecycle.MAX_RACERS - 1)]
    get_ready(race, *crowd)
    race.entrants.update(seen_at=look(race).at)
    with pytest.raises(ConflictError, match="full"):
        lobby.enter(bob, race)
    let_pass(seconds=21)
    look(race, *crowd)
    get_ready(race, bob)
    let_pass(seconds=5)
    assert {*look(race).players} == {bob, *crowd}


def test_quick_match_pairs_those_of_one_game_and_kind(ada, bob, cat):
    stock_up()
    waiting = lobby.quick_match(ada, "maze")
    assert lobby.quick_match(ada, "maze") == waiting
    assert lobby.quick_match(cat, "rush-hour") != waiting
    assert lobby.quick_match(create_guest(is_bot=True), "maze") != waiting
    paired = lobby.quick_match(bob, "maze")
    assert (paired, paired.stage) == (waiting, "countdown")
    assert lobby.quick_match(create_guest(), "maze") != waiting
    assert lobby.quick_match(ada, "maze") == waiting
    let_pass(seconds=5)
    assert look(waiting).stage == "running"
    assert lobby.quick_match(ada, "maze") == waiting


def test_two_who_came_to_wait_apart_find_each_other(ada, bob):
    stock_up()
    first = lobby.quick_match(ada, "maze")
    let_pass(seconds=21)
    second = lobby.quick_match(bob, "maze")
    assert second != first
    assert lobby.quick_match(ada, "maze") == second
    assert (look(second).players, look(first).entrants) == ([bob, ada], [])


def test_a_rematch_is_one_race_for_all_with_the_same_terms(ada, bob, cat):
    race, games = make_race(ada, bob, by="moves", time_limit=180, spectator_delay=30)
    stock_up()
    with pytest.raises(ConflictError, match="Finish"):
        lobby.rematch(ada, race)
    with pytest.raises(ForbiddenError):
        lobby.rematch(cat, race)
    play(games[0], WIN)
    again = lobby.rematch(ada, race)
    assert (again.by, again.time_limit, again.spectator_delay) == ("moves", 180, 30)
    assert [(each.player, each.ready) for each in look(again).entrants] == [
        (ada, True),
        (bob, False),
    ]
    play(games[1], ["resign"])
    assert lobby.rematch(bob, race) == again
    assert look(again).stage == "countdown"


def test_a_rematch_waits_for_a_racer_who_is_still_playing(ada, bob, cat):
    race, games = make_race(ada, bob, cat)
    stock_up()
    for game in games[:2]:
        again = lobby.rematch(play(game, ["resign"]).player, race)
    let_pass(minutes=5)
    look(race, cat)
    assert look(again, ada, bob).stage == "lobby"
    play(games[2], ["resign"])
    look(race, cat)
    let_pass(seconds=61)
    look(race, cat)
    assert look(again, ada, bob).stage == "countdown"


def test_a_racer_is_led_back_to_an_unlisted_race(ada, bob):
    race, _ = make_race(ada, bob, listed=False)
    for path in ("/", "/races/"):
        assert race.pk in browser_client(ada).get(path).text
        assert race.pk not in browser_client(create_guest()).get(path).text


def test_a_guest_who_signs_in_keeps_their_place(race, ada, bob):
    account = make_account("Ann")
    get_ready(race, ada, bob)
    merge_guest(ada, account)
    let_pass(seconds=5)
    assert {*look(race).players} == {account, bob}


def test_the_list_holds_listed_races_where_someone_is_waiting_or_racing(race, ada, bob, cat):
    def listed():
        return {each["id"] for each in api_client().get("/api/v1/races").json()["items"]}

    lobby.open_race(bob, Race(game="maze", listed=False))
    running, _ = make_race(bob, cat)
    assert listed() == {race.pk, running.pk}
    let_pass(seconds=21)
    assert listed() == {running.pk}
    let_pass(minutes=15)
    assert listed() == set()


def test_an_abandoned_lobby_is_purged_and_a_race_that_ran_is_kept(race, ada, bob):
    ran, _ = make_race(ada, bob)
    let_pass(days=91)
    purge()
    assert list(Race.objects.all()) == [ran]


@pytest.mark.parametrize(
    "body",
    [
        {"game": "chess"},
        {"game": "maze", "time_limit": 5},
        {"game": "maze", "spectator_delay": 0},
        {"game": "maze", "by": "luck"},
        {"game": "maze", "seed": "1"},
    ],
)
def test_bad_terms_are_refused_by_name(ada, body):
    answer = api_client(ada).post("/api/v1/races", body, content_type="application/json")
    assert answer.status_code == 400
    assert answer.json()["message"].startswith([*body][-1])
