"""The race's socket, on the real server."""

from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from games.lib import events
from games.models import Race
from games.players.guests import create_guest
from games.players.models import Membership
from games.races import invitational, lifecycle
from games.realtime import race_feed
from tests.support.clients import Bot, Socket, close_code
from tests.support.data import WIN, stock_up


@pytest.fixture(autouse=True)
def short_countdown(url, monkeypatch):
    monkeypatch.setattr(lifecycle, "COUNTDOWN", timedelta(seconds=0.5))
    stock_up()


@pytest.fixture
def end_countdown(short_countdown, monkeypatch):
    """A countdown lasts until this is called, so that a test cannot miss it."""
    monkeypatch.setattr(lifecycle, "COUNTDOWN", timedelta(hours=1))

    def end():
        monkeypatch.setattr(lifecycle, "COUNTDOWN", timedelta(seconds=0.5))
        Race.objects.update(starts_at=timezone.now() + lifecycle.COUNTDOWN)
        events.publish(events.RaceChanged(Race.objects.get().pk))

    return end


def started(ada, bob, **terms):
    """Gives the race's id, and the two attempts."""
    race = ada.post("/races", game="maze", **terms)["id"]
    with ada.follow(race) as line:
        for racer in (ada, bob):
            racer.post(f"/races/{race}/ready")
        return race, [each["attempt"] for each in line.until("running")["racers"]]


def test_it_tells_of_the_lobby_the_start_progress_and_the_end(url, ada, bob, end_countdown):
    race = ada.post("/races", game="maze")["id"]
    with Socket(f"{url}/ws/race/{race}") as line:
        assert (line.first["status"], line.first["host"]) == ("lobby", ada.id)
        bob.post(f"/races/{race}/ready")
        assert [each["ready"] for each in line.receive()["racers"]] == [False, True]
        ada.post(f"/races/{race}/ready")
        assert 3_000_000 <= line.until("countdown")["starts_in_ms"] <= 3_600_000
        end_countdown()
        hers, his = (each["attempt"] for each in line.until("running")["racers"])

        with ada.sit(hers) as table:
            table.play(WIN[:1])
            (moved,) = line.receive()["racers"][:1]
            assert (moved["attempt"], moved["state"]["moves"]) == (hers, 1)
            assert moved["state"]["board"] is None
            table.play(WIN[1:], first_seq=2)
        while (first := line.receive("race")["racers"][0])["rank"] is None:
            pass
        assert (first["rank"], first["state"]["status"], first["state"]["board"]) == (
            1,
            "won",
            None,
        )

        with bob.sit(his) as table:
            table.play(["resign"])
        assert all(each["state"]["board"] for each in line.until("over")["racers"])
        following = bob.post(f"/races/{race}/rematch")["id"]
        assert line.receive("race")["rematch"] == following


def test_each_racer_is_sent_their_own_attempt_at_the_start_and_nobody_else_is(url, ada, bob):
    race, cat = ada.post("/races", game="maze")["id"], Bot(url, "Cat")
    with ada.follow(race) as hers, bob.follow(race) as his, cat.follow(race) as spectator:
        for racer in (ada, bob):
            racer.post(f"/races/{race}/ready")
        for racer, line in ((ada, hers), (bob, his)):
            dealt = line.receive("deal")["attempt"]
            fetched = racer.get(f"/attempts/{dealt['id']}")
            assert dealt["state"].pop("time_ms") <= fetched["state"].pop("time_ms")
            # The API leaves out the microseconds.
            assert dealt.pop("deadline")[:19] == fetched.pop("deadline")[:19]
            assert dealt == fetched
            assert dealt["state"]["board"]
            line.until("running")
        while (message := spectator.receive()).get("status") != "running":
            assert message["type"] == "race"


def test_spectators_get_the_cards_late_and_racers_never(url, ada, bob):
    race, (hers, his) = started(ada, bob, spectator_delay=5)
    with Socket(f"{url}/ws/race/{race}") as spectator, bob.follow(race) as rival:
        with ada.sit(hers) as table:
            moved = table.play(WIN[:1])
        with bob.sit(his) as table:
            table.play(["resign"])

        boards = {}
        while boards.get(hers) != moved["board"]:
            boards |= {
                each["attempt"]: each["board"] for each in spectator.receive("cards")["racers"]
            }
        assert ada.get(f"/races/{race}")["time_ms"] >= moved["time_ms"] + 5000
        with Socket(f"{url}/ws/race/{race}") as latecomer:
            assert latecomer.receive()["type"] == "cards"

        rival.send({"type": "sync"})
        rival.send({"type": "ping"})
        while (message := rival.receive())["type"] != "pong":
            assert all(each["state"]["board"] is None for each in message["racers"])


def test_a_racer_who_reconnects_finds_the_race_and_their_game_as_they_stand(ada, bob):
    race, (hers, his) = started(ada, bob)
    for racer, attempt, count in ((ada, hers, 7), (bob, his, 3)):
        with racer.sit(attempt) as table:
            table.play(WIN[:count])
    with ada.follow(race) as line, ada.sit(hers) as table:
        assert [each["state"]["moves"] for each in line.first["racers"]] == [7, 3]
        assert table.play(WIN[7:], first_seq=8)["status"] == "won"


def test_a_host_who_closes_the_page_is_soon_away_and_the_others_start(url, ada, bob, end_countdown):
    race, cat = ada.post("/races", game="maze")["id"], Bot(url, "Cat")
    with bob.follow(race) as line, cat.follow(race):
        with ada.follow(race):
            for racer in (bob, cat):
                assert racer.post(f"/races/{race}/ready")["status"] == "lobby"
        assert line.until("countdown")["host"] == ada.id
        end_countdown()
        assert [each["player"]["name"] for each in line.until("running")["racers"]] == [
            "Bob",
            "Cat",
        ]


def test_it_takes_no_moves_and_refuses_an_unknown_race(ada):
    with ada.follow(ada.post("/races", game="maze")["id"]) as line:
        assert line.act("resign", 1)["code"] == "illegal"
    with pytest.raises(InvalidStatus):
        ada.follow("nothing")


@pytest.mark.parametrize("with_news", [True, False])
def test_a_clubs_sockets_admit_members_alone_and_close_on_one_who_goes(url, ada, bob, with_news):
    club = ada.post("/clubs", name="Ours")
    slug = ada.post(f"/clubs/{club['id']}/challenges", game="maze")["slug"]
    race = ada.post("/races", game="maze", club=club["id"])["id"]
    paths = [f"race/{race}", f"boards/{slug}", f"watch/{ada.join(slug)}"]
    for path in paths:
        for headers in (None, bob.headers):
            with pytest.raises(InvalidStatus):
                Socket(f"{url}/ws/{path}", headers)

    bob.post("/clubs/join", invitation=club["invitation"])
    lines = [Socket(f"{url}/ws/{path}", bob.headers) for path in paths]
    if with_news:
        ada.request("DELETE", f"/clubs/{club['id']}/members/{bob.id}").raise_for_status()
    else:
        Membership.objects.filter(player=bob.id).delete()
    assert [close_code(line) for line in lines] == [4403] * 3


def test_a_large_race_gathers_its_changes_into_one_update(ada, bob, end_countdown, monkeypatch):
    monkeypatch.setattr(race_feed, "_SECONDS_A_RACER", 10**9)
    others = [create_guest().pk for _ in range(63)]
    race = invitational.create(Race(game="maze"), [ada.id, bob.id, *others])
    with ada.follow(race.pk) as line:
        invitational.change(race, title="First")
        with ada.follow(race.pk) as second_tab:
            assert second_tab.first["title"] == "First"
        invitational.change(race, title="Second")
        with bob.follow(race.pk):
            monkeypatch.setattr(race_feed, "_SECONDS_A_RACER", 0)
            update = line.receive()
        assert update["title"] == "Second"
        assert [each["away"] for each in update["racers"][:3]] == [False, False, True]

        monkeypatch.setattr(race_feed, "_SECONDS_A_RACER", 10**9)
        lifecycle.count_down(race)
        line.until("countdown")
        end_countdown()
        assert len(line.until("running")["racers"]) == 65
