"""Who may open a socket, and who may keep it."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.models import Viewing
from games.players.identity import issue_token
from games.players.models import Player, Token
from games.realtime.handshake import Handshake
from tests.support.clients import Socket
from tests.support.data import WIN, browser_client


def cookie(client):
    return {"Cookie": f"samedeal_session={client.cookies['samedeal_session'].value}"}


def assert_refused(url, headers, **options):
    with pytest.raises(InvalidStatus, match="403"):
        Socket(url, headers, **options)


def assert_closed(socket, code):
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive()
    assert closed.value.rcvd.code == code


def test_only_its_player_may_play_an_attempt(url, bob, attempt):
    staff = browser_client(Player.objects.create_superuser("Boss"))
    for headers in (bob.headers, cookie(staff), {}, {"Cookie": "samedeal_session=nonsense"}):
        assert_refused(f"{url}/ws/play/{attempt}", headers)


def test_a_refused_socket_is_not_recorded_as_having_seen_the_cards(url, bob, attempt):
    bob.post("/challenges/cup/give-up")
    assert_refused(f"{url}/ws/play/{attempt}", bob.headers)
    assert not Viewing.objects.exists()
    with Socket(f"{url}/ws/watch/{attempt}", bob.headers):
        assert Viewing.objects.count() == 1


def test_a_bad_token_is_refused_even_where_none_is_needed(url, attempt):
    assert_refused(f"{url}/ws/watch/{attempt}", {"Authorization": "Bearer nonsense"})


@pytest.mark.parametrize(
    "path", ["/ws/play/" + "0" * 16, "/ws/watch/%00", "/ws/boards/none", "/ws/", "/"]
)
def test_a_socket_to_nothing_is_refused(url, ada, path):
    assert_refused(url + path, ada.headers)


@pytest.mark.parametrize("route", ["play", "watch"])
def test_a_page_of_another_origin_is_refused(url, ada, attempt, route):
    address = f"{url}/ws/{route}/{attempt}"
    headers = cookie(browser_client(Player.objects.get(pk=ada.id)))
    for origin in ("https://elsewhere.example", "http://127.0.0.1:1", "http://127.0.0.1", "null"):
        assert_refused(address, headers, origin=origin)
    with Socket(address, headers, origin=url) as own:
        assert own.first["board"]


@pytest.mark.parametrize(
    ("host", "origin", "admitted"),
    [
        ("cards.example", "https://cards.example", True),
        ("127.0.0.1:8000", "https://cards.example", True),
        ("127.0.0.1:8000", "http://127.0.0.1:8000", True),
        ("cards.example", "http://cards.example", False),
        ("rebound.example", "http://rebound.example", False),
    ],
)
def test_origins_behind_a_proxy(settings, host, origin, admitted):
    settings.PUBLIC_URL = "https://cards.example"
    settings.ALLOWED_HOSTS = ["cards.example", "127.0.0.1"]
    assert Handshake(host, origin, None, None).is_from_this_site == admitted


def test_signing_out_closes_that_browsers_sockets_and_no_others(url, ada, attempt, socket):
    browser = browser_client(Player.objects.get(pk=ada.id))
    with Socket(f"{url}/ws/play/{attempt}", cookie(browser)) as tab:
        browser.post("/account/sign-out/")
        assert_closed(tab, 4401)
    assert socket.act(WIN[0], 1)["type"] == "accepted"


def test_a_deactivated_players_socket_is_closed(ada, socket):
    player = Player.objects.get(pk=ada.id)
    player.is_active = False
    player.save()
    assert_closed(socket, 4401)


def test_a_token_is_stored_hashed_and_revoking_it_closes_its_sockets_alone(
    url, ada, attempt, socket
):
    secret = ada.headers["Authorization"].removeprefix("Bearer ")
    assert secret not in str(list(Token.objects.values()))
    spare = {"Authorization": f"Bearer {issue_token(Player.objects.get(pk=ada.id))}"}
    with Socket(f"{url}/ws/play/{attempt}", spare) as other:
        assert ada.request("DELETE", "/tokens/current").json() == {"revoked": 1}
        assert_closed(socket, 4401)
        assert ada.request("GET", f"/attempts/{attempt}").json()["code"] == "bad_token"
        assert other.act(WIN[0], 1)["type"] == "accepted"


def test_an_admin_can_revoke_a_players_tokens(ada, socket):
    admin = browser_client(Player.objects.create_superuser("Boss"))
    admin.post("/admin/players/player/", {"action": "revoke_tokens", "_selected_action": ada.id})
    assert_closed(socket, 4401)


@pytest.mark.parametrize("change", [{"password": "another"}, {"is_active": False}])
def test_a_sign_in_that_ends_with_no_word_to_the_server_is_closed_too(url, ada, attempt, change):
    browser = browser_client(Player.objects.get(pk=ada.id))
    with Socket(f"{url}/ws/play/{attempt}", cookie(browser)) as tab:
        Player.objects.update(**change)
        assert_closed(tab, 4401)
