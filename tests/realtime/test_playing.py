import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from games.fair_play.verification import attempt_faults
from games.jobs import scheduler
from games.models import Attempt, LoggedAction
from tests.support.clients import Bot, message_for
from tests.support.data import WIN, let_become_final, let_close, let_pass, locked_database, play
from tests.vectors import WHOLE_GAMES


def refusal(answer):
    assert answer["type"] == "rejected"
    assert answer["message"]
    return answer["code"], answer["seq"]


def log(attempt):
    entries = LoggedAction.objects.filter(attempt=attempt).order_by("seq")
    return list(entries.values_list("action", flat=True))


def test_the_first_message_is_the_state(socket, cup):
    assert socket.first == {
        "type": "state",
        "seq": 0,
        "board": cup.deal,
        "status": "playing",
        "moves": 0,
        "progress": cup.rules.progress(cup.dealt_board),
        "redeals": 0,
        "redeals_left": 0,
        "can_undo": False,
        "time_ms": socket.first["time_ms"],
    }


def test_an_action_is_in_the_database_by_the_time_it_is_accepted(socket, attempt):
    for seq, move in enumerate(WIN, start=1):
        answer = socket.act(move, seq)
        assert log(attempt) == WIN[:seq]
    assert (answer["type"], answer["status"], answer["moves"]) == ("accepted", "won", 59)
    assert refusal(socket.act("undo", 60)) == ("finished", 60)


@pytest.mark.parametrize("case", WHOLE_GAMES[2:4], ids=lambda case: case["status"])
def test_a_whole_game_with_redeals_can_be_sent_ahead(ada, case):
    with ada.sit(ada.practise(case["game"], case["seed"])) as socket:
        end = socket.play(case["actions"])
    assert (end["board"], end["status"], end["redeals_left"]) == (case["board"], case["status"], 0)


def test_undo_costs_a_move_when_ranked_and_refunds_one_when_not(ada, socket):
    assert socket.play([WIN[0], "undo"])["moves"] == 2
    socket.act("resign", 3)
    with ada.sit(ada.join("cup")) as unranked:
        assert unranked.play([WIN[0], "undo"])["moves"] == 0


@pytest.mark.parametrize("action", ["2C>3", "8H>0", "8H>54", "KS>3", "undo", "redeal"])
def test_an_illegal_action_changes_nothing(socket, attempt, action):
    assert refusal(socket.act(action, 1)) == ("illegal", 1)
    assert log(attempt) == []
    assert socket.act(WIN[0], 1)["moves"] == 1


def test_an_action_sent_again_gets_the_same_answer_and_is_stored_once(ada, socket, attempt):
    answers = [socket.act(move, seq) for seq, move in enumerate(WIN, start=1)]
    with ada.sit(attempt) as again:
        assert [again.act(move, seq) for seq, move in enumerate(WIN, start=1)] == answers
    assert log(attempt) == WIN


def test_a_used_or_skipped_seq_is_stale(socket):
    socket.play(WIN[:2])
    assert refusal(socket.act(WIN[2], 4)) == ("stale", 4)
    assert refusal(socket.act("undo", 2)) == ("stale", 2)


@pytest.mark.parametrize("way_back", [{"type": "sync"}, message_for(WIN[0], 1)])
def test_moves_sent_ahead_never_land_on_another_tabs_board(ada, socket, attempt, way_back):
    with ada.sit(attempt) as other:
        other.play(WIN[:1])
    assert socket.receive()["action"] == WIN[0]

    assert refusal(socket.act("2S>3", 1)) == ("stale", 1)
    assert refusal(socket.act(WIN[1], 2)) == ("stale", 2)
    assert log(attempt) == WIN[:1]
    assert socket.ask(way_back)["seq"] == 1
    assert socket.act(WIN[1], 2)["type"] == "accepted"


def test_of_two_tabs_that_move_at_once_exactly_one_is_accepted(ada, socket, attempt):
    with ada.sit(attempt) as other:
        socket.send(message_for(WIN[0], 1))
        other.send(message_for("7D>17", 1))
        heard = {each.receive()["type"]: each for each in (socket, other)}
        assert sorted(heard) == ["accepted", "state"]
        assert refusal(heard["state"].receive()) == ("stale", 1)
    assert len(log(attempt)) == 1


def test_the_database_overrules_the_position_in_memory(socket, attempt):
    play(Attempt.objects.get(pk=attempt), WIN[:2])  # With no word to the socket.
    socket.send(message_for("7D>17", 1))
    assert socket.receive()["seq"] == 2
    assert refusal(socket.receive()) == ("stale", 1)
    assert log(attempt) == WIN[:2]


def test_the_clock_is_the_servers_and_runs_while_the_player_is_away(ada, attempt):
    let_pass(minutes=10)
    with ada.sit(attempt) as socket:
        assert socket.first["time_ms"] >= 600_000
        answer = socket.ask({"type": "resign", "seq": 1, "time_ms": 1})
        let_pass(minutes=10)
        assert 600_000 <= answer["time_ms"] == socket.sync()["time_ms"]


def test_an_attempt_can_be_won_after_the_close(ada, attempt):
    let_close()
    with ada.sit(attempt) as socket:
        assert socket.play(WIN)["status"] == "won"


def test_a_move_after_the_deadline_expires_the_attempt(ada, attempt, monkeypatch):
    deadline = Attempt.objects.get(pk=attempt).deadline
    with ada.sit(attempt) as socket:
        monkeypatch.setattr(timezone, "now", lambda: deadline - timedelta(milliseconds=1))
        socket.play(WIN[:1])
        monkeypatch.setattr(timezone, "now", lambda: deadline + timedelta(milliseconds=1))
        answer = socket.act(WIN[1], 2)
        assert (answer["type"], answer["status"], answer["seq"]) == ("state", "expired", 1)
        assert refusal(socket.receive()) == ("finished", 2)
    assert attempt_faults(Attempt.objects.get(pk=attempt)) == []


def test_an_open_socket_hears_that_its_attempt_has_expired(socket):
    let_become_final()
    scheduler.tick()
    assert socket.receive()["status"] == "expired"


def test_a_locked_database_is_unavailable_and_then_recovers(socket, attempt):
    with locked_database():
        socket.send(message_for(WIN[0], 1))
        socket.send(message_for(WIN[1], 2))
        assert refusal(socket.receive()) == ("unavailable", 1)
        assert refusal(socket.receive()) == ("stale", 2)
    assert log(attempt) == []
    assert socket.play(WIN[:2])["moves"] == 2


def test_a_stall_of_the_server_is_not_on_the_players_clock(socket, attempt):
    with locked_database():
        socket.send(message_for(WIN[0], 1))
        socket.send(message_for(WIN[1], 2))
        assert socket.raw.ping().wait(20)  # The server has read both.
        time.sleep(0.01)
        released = Attempt.objects.get(pk=attempt).elapsed_ms(timezone.now())
    assert socket.receive()["time_ms"] <= socket.receive()["time_ms"] < released


def test_many_players_at_once_all_get_their_own_results(url, cup):
    def race(detours):
        return Bot(url).finish("cup", [WIN[0], "undo"] * detours + WIN)["moves"]

    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(race, range(12))) == list(range(59, 83, 2))
    assert [attempt_faults(each) for each in Attempt.objects.all()] == [[]] * 12


def test_starts_at_the_same_moment_make_one_attempt(ada, cup):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ada.join, ["cup"] * 8))) == 1


def test_a_ping_is_answered_and_forgives_no_rejection(socket):
    assert refusal(socket.act("2S>3", 1)) == ("illegal", 1)
    assert socket.ask({"type": "ping"}) == {"type": "pong"}
    assert refusal(socket.act(WIN[1], 2)) == ("stale", 2)
