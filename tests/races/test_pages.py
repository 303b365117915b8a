"""What the pages of races offer to those who wait, come late or have finished."""

from games.jobs import scheduler
from games.models import Race
from games.play import attempts
from games.players.guests import create_guest
from games.races import lobby
from leaderboard import recompute
from leaderboard.models import Rating
from tests.support.data import WIN, browser_client, let_pass, make_race, play, stock_up


def test_someone_in_quick_match_is_shown_to_those_who_could_race_them(client, ada, bob):
    def is_shown_to(browser):
        on_the_list = "<bdi>Ada</bdi></strong>" in browser.get("/races/list/").text
        assert ("1 waiting" in browser.get("/").text) == on_the_list
        return on_the_list

    stock_up()
    lobby.quick_match(ada, "maze")
    others = [browser_client(each) for each in (bob, ada, create_guest(is_bot=True))]
    assert [is_shown_to(each) for each in (client, *others)] == [True, True, False, False]
    let_pass(seconds=21)
    assert not is_shown_to(client)
    lobby.quick_match(ada, "maze")
    assert is_shown_to(client)
    lobby.quick_match(bob, "maze")
    assert not is_shown_to(client)


def test_a_lobby_offers_a_ghost_only_if_there_is_one(ada, bob):
    address, browser = lobby.quick_match(ada, "maze").get_absolute_url(), browser_client(ada)
    assert "Race a ghost" not in browser.get(address).text
    win = play(attempts.start_practice(bob, "maze", seed="1"), WIN)
    assert f'href="/ghost/{win.pk}/"' in browser.get(address).text


def test_one_who_presses_join_in_the_countdown_races(ada, bob, cat):
    stock_up()
    race = lobby.open_race(ada, Race(game="maze"))
    for player in (ada, bob):
        lobby.enter(player, race, ready=True)
    browser_client(cat).post(f"/races/{race.pk}/join/")
    let_pass(seconds=5)
    scheduler.tick()
    assert list(lobby.raced_by(cat)) == [race]


def test_a_race_gives_each_rated_racers_change_once_it_is_rated(client, ada, bob, cat):
    ratings = {"Ada": 1500, "Bob": 1500}
    for _ in range(2):
        race, (hers, his, _no_show) = make_race(ada, bob, cat)
        play(hers, WIN)
        play(his, WIN[:1])
        let_pass(minutes=16)
        address = f"/api/v1/races/{race.pk}/ratings"
        assert client.get(address).json() == {"pending": True, "items": []}
        recompute.catch_up()
        answer = client.get(address).json()
        changes = {each["player"]["name"]: each["change"] for each in answer["items"]}
        before, ratings = ratings, {each.player.name: each.value for each in Rating.objects.all()}
        assert changes == {name: ratings[name] - before[name] for name in before}
        assert (answer["pending"], changes["Ada"] > 0 > changes["Bob"]) == (False, True)
