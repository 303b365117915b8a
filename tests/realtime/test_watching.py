import socket as sockets
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.accounts.personal_data import delete_account
from games.models import Attempt, Viewing
from games.players.models import Player
from tests.support.clients import Socket
from tests.support.data import WIN, let_become_final, let_close, make_challenge, play


def test_a_stranger_follows_the_score_without_cards_or_moves(url, socket, attempt):
    with Socket(f"{url}/ws/watch/{attempt}") as watcher:
        socket.play(WIN[:1])
        for state in (watcher.first, watcher.receive(), watcher.sync()):
            assert state["board"] is None
            assert "action" not in state
        assert state["moves"] == 1
    assert not Viewing.objects.exists()


def test_a_player_who_gave_up_follows_each_move_from_then_on(bob, socket, attempt):
    socket.play(WIN[:3])
    bob.post("/challenges/cup/give-up")
    with bob.watch(attempt) as watcher:
        assert "action" not in watcher.first
        for seq, move in enumerate(WIN[3:], start=4):
            board = socket.act(move, seq)["board"]
            seen = watcher.receive()
            assert (seen["seq"], seen["action"], seen["board"]) == (seq, move, board)
    assert list(Viewing.objects.values_list("viewer", "attempt")) == [(bob.id, attempt)]


@pytest.mark.parametrize("way", ["give up", "finish"])
def test_the_cards_turn_over_once_the_watchers_own_attempt_is_over(bob, cup, attempt, way):
    bob.join("cup")
    with bob.watch(attempt) as watcher:
        assert watcher.first["board"] is None
        if way == "finish":
            bob.finish("cup", ["resign"])
        else:
            bob.post("/challenges/cup/give-up")
        assert watcher.receive()["board"] == cup.deal


def test_the_cards_turn_over_for_everyone_once_the_challenge_is_final(url, ada, bob, cup, attempt):
    ada.finish("cup", ["resign"])
    with bob.watch(attempt) as player, Socket(f"{url}/ws/watch/{attempt}") as stranger:
        assert player.first["board"] is stranger.first["board"] is None
        let_become_final()
        assert player.receive()["board"] == stranger.receive()["board"] == cup.deal


def test_in_golf_the_cards_turn_over_at_the_close_for_those_who_played(ada, bob):
    golf = make_challenge(golf=True)
    bob.finish("cup", ["resign"])
    with bob.watch(ada.join("cup")) as watcher:
        assert watcher.first["board"] is None
        let_close()
        assert watcher.receive()["board"] == golf.deal


def test_giving_up_ends_the_attempt_in_its_open_tab(ada, socket):
    socket.play(WIN[:2])
    ada.post("/challenges/cup/give-up")
    assert socket.receive()["status"] == "resigned"
    assert socket.act(WIN[2], 4)["code"] == "finished"


def test_a_watcher_cannot_act_even_in_their_own_attempt(ada, attempt):
    with ada.watch(attempt) as watcher:
        assert watcher.act(WIN[0], 1)["code"] == "illegal"
        assert watcher.sync()["seq"] == 0


def test_practice_is_open_to_all_unless_private(ada, bob):
    with bob.watch(ada.practise()) as watcher:
        assert watcher.first["board"]
    with pytest.raises(InvalidStatus, match="403"):
        bob.watch(ada.practise(private=True))


def test_everyone_hears_how_many_are_watching(ada, bob, socket, attempt):
    def hear(listener, count):
        while listener.receive("watchers")["count"] != count:
            pass

    with bob.watch(attempt) as first:
        with bob.watch(attempt):
            hear(socket, 2)
            assert ada.get("/live")["items"][0]["watchers"] == 2
        hear(first, 1)
    hear(socket, 0)
    assert ada.get(f"/attempts/{attempt}")["watchers"] == 0


def test_a_watcher_who_falls_behind_gets_only_the_newest(url, ada, bob):
    attempt = ada.practise()
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", urlsplit(url).port))
    with bob.watch(attempt, sock=narrow, max_queue=1) as slow, ada.sit(attempt) as socket:
        for batch in range(30):
            socket.play([WIN[0], "undo"] * 50, first_seq=batch * 100 + 1)
        seen = [slow.receive()["seq"]]
        while seen[-1] != 3000:
            seen.append(slow.receive()["seq"])
    assert seen == sorted(set(seen))
    assert len(seen) < 2000


def test_the_boards_socket_says_when_a_result_comes_in(url, ada, cup):
    with Socket(f"{url}/ws/boards/cup") as boards:
        assert boards.first == {"type": "changed"}
        ada.finish("cup", ["resign"])
        assert boards.receive() == {"type": "changed"}


def test_watchers_are_let_go_when_a_game_is_deleted_with_its_account(ada, bob):
    with bob.watch(ada.practise()) as watcher:
        delete_account(Player.objects.get(pk=ada.id))
        with pytest.raises(ConnectionClosed, match="4403"):
            watcher.receive()


def test_a_watcher_catches_up_with_moves_that_nobody_announced(ada, bob):
    attempt = ada.practise()
    with bob.watch(attempt) as watcher:
        play(Attempt.objects.get(pk=attempt), WIN[:1])
        assert watcher.receive()["action"] == WIN[0]
