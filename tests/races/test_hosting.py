"""What a race's host can do, and what nobody else can."""

import pytest

from games.accounts.merging import merge_guest
from games.clubs import clubs
from games.lib.errors import ConflictError, ForbiddenError
from games.models import Race
from games.races import hosting, lobby
from games.races.state import RaceState
from leaderboard import recompute
from leaderboard.models import Rating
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

TERMS = {"game": "maze", "by": "time", "time_limit": 900}


@pytest.fixture
def race(ada, bob, cat):
    """Ada hosts it without playing, and Bob and Cat are ready."""
    stock_up()
    form = {**TERMS, "title": " Office  <final> ", "host_starts": "on"}
    browser_client(ada).post("/races/new/", form)
    for player in (bob, cat):
        lobby.enter(player, Race.objects.get(), ready=True)
    return Race.objects.get()


def look(race):
    return RaceState.refresh(Race.objects.get(pk=race.pk))


def test_a_host_who_does_not_play_starts_the_race_and_is_still_its_host(race, ada, bob, cat):
    assert look(race).stage == "lobby"
    with pytest.raises(ForbiddenError):
        lobby.start(bob, race)
    lobby.start(ada, race)
    let_pass(seconds=5)
    state = look(race)
    assert (state.stage, state.players, state.host) == ("running", [bob, cat], ada)
    assert str(state.race) == state.race.challenge.title == "Office <final>"


def test_the_title_stays_text_and_the_host_is_led_back_to_an_unlisted_race(race, ada):
    let_pass(minutes=5)
    for path in (race.get_absolute_url(), "/races/"):
        page = browser_client(ada).get(path).text
        assert "Office &lt;final&gt;" in page
        assert "<final>" not in page


def test_someone_who_is_removed_stays_out_until_let_back_in(race, ada, bob, cat):
    host = api_client(ada)
    for _ in range(2):
        answer = host.delete(f"/api/v1/races/{race.pk}/racers/{cat.pk}").json()
        assert [each["name"] for each in answer["removed"]] == ["Cat"]
    assert look(race).players == [bob]
    account = make_account("Catherine")
    merge_guest(cat, account)
    with pytest.raises(ForbiddenError, match="removed you"):
        lobby.enter(account, race)
    host.delete(f"/api/v1/races/{race.pk}/removed/{account.pk}")
    assert look(race).players == [bob, account]


def test_a_locked_lobby_keeps_its_players_and_takes_no_others(race, ada, bob):
    hosting.change_terms(ada, race, {"locked": True})
    with pytest.raises(ForbiddenError, match="locked"):
        lobby.enter(make_account("Dan"), race)
    lobby.enter(bob, race)
    assert [each.ready for each in look(race).entrants] == [True, True]


def test_a_changed_contest_calls_off_the_countdown_and_a_new_title_does_not(race, ada):
    lobby.start(ada, race)
    address, browser = f"/races/{race.pk}/terms/", browser_client(ada)
    browser.post(address, {**TERMS, "title": "Final", "host_starts": "on"})
    assert (look(race).stage, look(race).race.title) == ("countdown", "Final")
    browser.post(address, {**TERMS, "game": "mini-maze"})
    state = look(race)
    assert (state.stage, state.race.game) == ("lobby", "mini-maze")
    assert [each.ready for each in state.entrants] == [False, False]


def test_the_form_keeps_terms_that_only_the_api_offers(race, ada):
    terms = {"time_limit": 100, "spectator_delay": 7}
    api_client(ada).patch(f"/api/v1/races/{race.pk}", terms, content_type="application/json")
    browser_client(ada).post(f"/races/{race.pk}/terms/", {**TERMS, **terms, "title": "Final"})
    assert Race.objects.filter(title="Final", **terms).exists()


def test_nobody_else_may_do_these_things_and_nor_may_the_host_after_the_start(race, ada, bob, cat):
    def statuses(player):
        client, address = api_client(player), f"/api/v1/races/{race.pk}"
        return {
            client.patch(address, {"by": "moves"}, content_type="application/json").status_code,
            client.delete(f"{address}/racers/{cat.pk}").status_code,
            client.delete(f"{address}/removed/{cat.pk}").status_code,
        }

    assert statuses(bob) == {403}
    assert browser_client(bob).post(f"/races/{race.pk}/terms/", TERMS).status_code == 403
    assert "Change the terms" not in browser_client(bob).get(race.get_absolute_url()).text
    lobby.start(ada, race)
    let_pass(seconds=5)
    look(race)
    assert statuses(ada) == {409}
    with pytest.raises(ConflictError):
        hosting.change_terms(ada, race, {"stage_cards": "live"})


def test_a_host_who_leaves_the_club_loses_the_race_and_its_stage(ada, bob):
    owner = clubs.create_club(bob, "Chess")
    member = owner.club.memberships.create(player=ada)
    race = lobby.open_race(ada, Race(game="maze", club=owner.club, host_starts=True))
    lobby.enter(bob, race)
    clubs.leave(member)
    state = look(race)
    assert (state.host, state.race.host_starts, state.race.stage_secret) == (bob, False, "")


def test_the_lobby_gives_each_players_rating_in_its_game(ada, bob, cat):
    _, (hers, his) = make_race(ada, bob)
    play(hers, WIN)
    play(his, WIN[:1])
    let_pass(minutes=16)
    recompute.catch_up()
    race = lobby.open_race(ada, Race(game="maze"))
    racers = api_client(cat).post(f"/api/v1/races/{race.pk}/join").json()["racers"]
    assert [(each["rating"], each["provisional"]) for each in racers] == [
        (Rating.objects.get(player=ada).value, True),
        (None, False),
    ]
