"""A race on the big screen and on the TV."""

import pytest

from games.clubs import clubs
from games.jobs import scheduler
from games.lib import qr
from games.models import Race
from games.players.guests import create_guest
from games.races import invitational, lobby
from tests.stage.screen import Screen, next_turn
from tests.support.data import WIN, browser_client, let_pass, make_race, play, stock_up


@pytest.fixture
def players(db):
    return [create_guest(name) for name in ("Ada", "<b>Bob</b>", "Cat")]


def test_it_follows_a_clubs_race_from_the_qr_code_to_the_podium_and_the_rematch(owner, players):
    stock_up()
    ada, bob, _ = players
    terms = Race(game="maze", title="Final", club=owner.club, host_starts=True)
    race = lobby.open_race(owner.player, terms, plays=False)
    for player in (ada, bob):
        owner.club.memberships.create(player=player)
        lobby.enter(player, race, ready=player == ada)
    screen = Screen(race)
    assert (screen.names(), screen.names("marked")) == (["Ada", "<b>Bob</b>"], ["Ada"])
    assert qr.svg(f"http://testserver/races/{race.pk}/") in screen.html
    assert "<b>" not in screen.html

    lobby.enter(bob, race, ready=True)
    lobby.start(owner.player, race)
    assert Screen(race).scene == "countdown"
    let_pass(seconds=5)
    scheduler.tick()
    hers, his = ada.attempts.get(), bob.attempts.get()
    play(hers, WIN[:1])
    play(his, WIN, 61_000)
    assert Screen(race).names() == [bob.name, "Ada"]
    lobby.rematch(bob, race)
    assert Screen(race).scene == "playing"

    play(hers, ["resign"])
    scheduler.tick()
    assert "The race is taken by <b>Bob</b> 1:01.0 · 59 moves" in Screen(race).text
    next_turn()
    assert (Screen(race).scene, Screen(race).names()) == ("podium", [bob.name, "Ada"])
    next_turn()
    assert Screen(race).scene == "lobby"


def test_a_race_that_nobody_won_is_taken_by_whoever_got_furthest(players):
    race, (hers, his, _) = make_race(*players)
    play(hers, WIN[:40])
    play(his, WIN[:2])
    let_pass(minutes=15)
    assert Screen(race).scene == "playing"  # The games have yet to join the boards.
    scheduler.tick()
    screen = Screen(race)
    assert "taken by Ada Nobody won the deal" in screen.text
    assert f"whoever got furthest: {hers.progress} of 48 cards in order" in screen.text
    assert screen.names() == ["Ada", "<b>Bob</b>"]


def test_a_tie_is_shared_and_a_held_result_is_announced(players, settings):
    settings.MIN_MS_PER_MOVE = 250
    race, games = make_race(*players)
    for game, time_ms in zip(games, (70_000, 70_000, 1000), strict=True):
        play(game, WIN, time_ms)
    scheduler.tick()
    assert "The race is shared by Ada <b>Bob</b>" in Screen(race).text
    assert "A result is held for review" in Screen(race).text


@pytest.mark.parametrize("cards", ["hidden", "late", "live"])
def test_the_cards_are_shown_as_the_host_chose(players, cards):
    race, (hers, his) = make_race(*players[:2], stage_cards=cards)
    early = play(hers, WIN[:3], 4000).board
    now = play(hers, WIN[3:9], 6000).board
    let_pass(seconds=29)
    assert Screen(race).boards == ([now, his.deal] if cards == "live" else [])
    let_pass(seconds=6)
    shown = {"hidden": [], "late": [early, his.deal], "live": [now, his.deal]}
    assert Screen(race).boards == shown[cards]
    assert (now in Screen(race).html) == (cards == "live")


def test_the_leaders_have_the_boards_and_one_stays_until_it_is_clearly_overtaken(players):
    race, (hers, his, third) = make_race(*players, stage_cards="live")
    play(hers, WIN[:50])
    play(his, WIN[:30])
    moves = 30
    play(third, WIN[:moves])
    while third.progress <= his.progress:
        moves += 1
        play(third, WIN[moves - 1 : moves])
    kept = f"/stage/{race.stage_secret}/scene/?board={hers.pk}&board={his.pk}"
    assert Screen(race).boards == [hers.board, third.board]
    assert Screen(path=kept).boards == [hers.board, his.board]
    play(third, WIN[moves:49])
    assert Screen(path=kept).boards == [hers.board, third.board]


def test_256_racers_are_all_shown_for_the_queries_of_two(db, django_assert_max_num_queries):
    stock_up()
    crowd = [create_guest(f"Player {number}").pk for number in range(256)]
    race = invitational.create(Race(game="maze", stage_secret="a" * 32), crowd)
    with django_assert_max_num_queries(5):
        assert "and 209 more" in Screen(race).text
    invitational.start(race)
    let_pass(seconds=5)
    scheduler.tick()
    with django_assert_max_num_queries(5):
        screen = Screen(race)
    assert len(screen.names()) + screen.html.count("h.8V") == 256


def test_only_the_host_has_the_link_and_a_replaced_one_stops_working(players, client):
    race = lobby.open_race(players[0], Race(game="maze"))
    page, link = f"/races/{race.pk}/screen/", f"/stage/{race.stage_secret}/"
    host, other = browser_client(players[0]), browser_client(players[1])
    assert link in host.get(page).text
    assert {other.get(page).status_code, other.post(page, {"replace": 1}).status_code} == {403}
    for path in (race.get_absolute_url(), f"/api/v1/races/{race.pk}"):
        assert race.stage_secret not in other.get(path).text
    assert "<nav" not in client.get(link).text
    assert "На месте 1 игрок" in client.get(link, {"lang": "ru"}).text

    host.post(page, {"replace": 1})
    assert {client.get(path).status_code for path in (link, f"{link}scene/")} == {404}
    assert Screen(Race.objects.get()).scene == "lobby"


def test_the_host_is_warned_of_a_qr_code_that_no_phone_could_follow(players, settings):
    page = f"/races/{lobby.open_race(players[0], Race(game='maze')).pk}/screen/"
    for address, is_warned in (("http://127.0.0.1:8000", True), ("http://192.168.1.5", False)):
        settings.PUBLIC_URL = address
        assert ("only on this computer" in browser_client(players[0]).get(page).text) == is_warned


def test_once_it_has_started_the_host_can_only_take_the_cards_off(players):
    race, _ = make_race(*players, stage_cards="late")
    host, page = browser_client(players[0]), f"/races/{race.pk}/screen/"
    for cards, stored in (("live", "late"), ("sideways", "late"), ("hidden", "hidden")):
        host.post(page, {"cards": cards})
        assert Race.objects.get().stage_cards == stored


def test_the_tv_shows_cards_as_late_as_spectators_get_them_and_never_to_a_racer(players, client):
    _, (ahead, _) = make_race(create_guest("Dan"), create_guest("Eve"), stage_cards="live")
    play(ahead, WIN[:50])
    assert (Screen(path="/tv/").names(), Screen(path="/tv/").boards) == (["Dan", "Eve"], [])

    race, (hers, his) = make_race(*players[:2], spectator_delay=10, stage_cards="live")
    early = play(hers, WIN[:3], 1000).board
    play(hers, WIN[3:9], 5000)
    let_pass(seconds=12)
    assert Screen(path="/tv/").boards == [early, his.deal]
    assert race.stage_secret not in client.get("/tv/").text
    assert Screen(path=f"/tv/races/{race.pk}/", client=browser_client(players[1])).boards == []


def test_the_tv_stays_for_a_races_result_and_podium(players, client):
    _, games = make_race(*players[:2])
    for game in games:
        play(game, WIN, 60_000)
    scheduler.tick()
    for expected in (games[0].pk, games[0].pk, None):
        assert client.get("/tv/next/", {"showing": games[0].pk}).json() == {"attempt": expected}
        next_turn()


def test_a_clubs_race_is_not_on_the_tv_and_its_link_ends_with_the_club(owner, players, client):
    owner.club.memberships.create(player=players[0])
    race, _ = make_race(owner.player, players[0], club=owner.club, spectator_delay=10)
    assert client.get(f"/tv/races/{race.pk}/").status_code == 404
    clubs.close(owner)
    assert client.get(f"/stage/{race.stage_secret}/").status_code == 404
