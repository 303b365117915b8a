from datetime import timedelta
from hashlib import sha256

import pytest

from games.engine import GAMES, format_board
from games.models import Attempt
from games.players.models import Player, Token
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_become_final,
    make_account,
    make_challenge,
)
from tests.vectors import MAZE_EXAMPLE

pytestmark = pytest.mark.django_db


def post(client, path, body=None, **options):
    body = "" if body is None else body
    return client.post(f"/api/v1{path}", body, content_type="application/json", **options)


def error(response):
    assert response.json().keys() == {"code", "message"}
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


@pytest.fixture
def api():
    return api_client(make_account())


@pytest.mark.parametrize("body", [None, {}, {"name": None}])
def test_a_guest_needs_no_name_and_its_token_works(body):
    guest = post(api_client(), "/guests", body).json()
    assert guest["player"]["name"].startswith("Guest ")
    headers = {"Authorization": f"Bearer {guest['token']}"}
    practice = post(api_client(), "/practice", {"game": "maze"}, headers=headers).json()
    assert practice["player"] == guest["player"]
    assert guest["token"] not in str(Token.objects.values().get())


@pytest.mark.parametrize("twin", ["ёжик ß", " ЁЖИК  SS ", "Е\u0308жик ss", "Ёж\u200dик ß"])
def test_names_are_unique_whatever_their_case_or_spelling(twin):
    assert post(api_client(), "/guests", {"name": "Ёжик ß"}).status_code == 200
    assert error(post(api_client(), "/guests", {"name": twin})) == (409, "name_taken")


@pytest.mark.parametrize("name", ["", "  ", "x" * 31, "a\0b", "\u202eabc", "\u3164", "\ud800", 7])
def test_a_bad_name_is_refused(name):
    assert error(post(api_client(), "/guests", {"name": name}))[0] == 400
    assert not Player.objects.exists()


def test_challenges_are_listed_by_status(api):
    for status, hours in {"upcoming": 1, "open": -1, "closed": -2.1, "final": -3}.items():
        make_challenge(status, opens_in=timedelta(hours=hours))
    for status in ("upcoming", "open", "closed", "final"):
        (item,) = api.get("/api/v1/challenges", {"status": status}).json()["items"]
        assert (item["slug"], item["status"], item["kind"]) == (status, status, "custom")
        assert (item["par"], item["par_proven"]) == (None, False)
        assert ("seed" in item) == ("nonce" in item) == (status == "final")

    first = api.get("/api/v1/challenges", {"limit": 3}).json()
    rest = api.get("/api/v1/challenges", {"cursor": first["next"]}).json()
    assert ([item["slug"] for item in rest["items"]], rest["next"]) == (["final"], None)


def test_anyone_can_check_the_commitment_once_final(api):
    make_challenge(seed=None)
    promised = api.get("/api/v1/challenges/cup").json()["commitment"]
    board = post(api, "/challenges/cup/attempts").json()["state"]["board"]
    let_become_final()
    final = api.get("/api/v1/challenges/cup").json()
    text = f"{final['nonce']}:maze:{final['seed']}:{board}"
    assert sha256(text.encode()).hexdigest() == promised


def test_practice_deals_a_seed_a_fresh_deal_or_the_example(api):
    def deal(**body):
        attempt = post(api, "/practice", {"game": "maze", **body}).json()
        assert not attempt["ranked"]
        return attempt["seed"], attempt["state"]["board"]

    assert deal(seed=" 007 ", layout=None) == ("007", format_board(GAMES["maze"].deal("007")))
    assert deal(example=True) == (None, MAZE_EXAMPLE["board"])
    seed, board = deal()
    assert deal(seed=seed)[1] == board != deal()[1]


@pytest.mark.parametrize(
    ("body", "names"),
    [
        ("{", "JSON"),
        (b"\xff\xfe\x00", "JSON"),
        ("[" * 100_000, "JSON"),
        ("[]", "body"),
        (None, "body"),
        ({}, "game"),
        ({"game": "chess"}, "rush-hour, maze, montana"),
        ({"game": "\ud800"}, "game"),
        ({"game": "maze", "seed": ""}, "1 to 64"),
        ({"game": "maze", "seed": 7}, "seed"),
        ({"game": "maze", "seed": "a\0"}, "seed"),
        ({"game": "maze", "sead": "1"}, "sead"),
        ({"game": "maze", "private": "no"}, "private"),
        ({"game": "maze", "layout": "AS 2S"}, "layout"),
        ({"game": "maze", "seed": "1", "example": True}, "not both"),
        ({"game": "rush-hour", "example": True}, "no example"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_practice_request_names_its_fault(api, body, names):
    response = post(api, "/practice", body)
    assert error(response)[0] == 400
    assert names in response.json()["message"]
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/nothing", (404, "not_found")),
        ("/challenges/none", (404, "not_found")),
        ("/challenges/%00", (404, "not_found")),
        ("/attempts/%00", (404, "not_found")),
        ("/practice", (405, "method_not_allowed")),
        ("/challenges?status=ajar", (400, "invalid")),
        ("/live?limit=0", (400, "invalid")),
        ("/live?cursor=nonsense", (400, "bad_cursor")),
        ("/live?cursor=é.é", (400, "bad_cursor")),
        ("/challenges/cup/leaderboard?by=luck", (400, "invalid")),
    ],
)
def test_every_error_has_a_code_and_a_message(api, path, expected):
    make_challenge()
    assert error(api.get(f"/api/v1{path}")) == expected


def test_credentials_are_required_to_play_and_checked_wherever_given():
    make_challenge()
    for path in ("/challenges/cup/attempts", "/challenges/cup/give-up", "/practice"):
        assert error(post(api_client(), path, {"game": "maze"})) == (401, "unauthorized")
    response = api_client().get("/api/v1/live", headers={"Authorization": "Bearer nonsense"})
    assert error(response) == (401, "bad_token")


def test_a_browser_needs_its_csrf_token():
    make_challenge()
    browser = browser_client(make_account(), enforce_csrf_checks=True)
    assert error(post(browser, "/challenges/cup/attempts")) == (403, "csrf")
    browser.get("/practice/")
    headers = {"X-CSRFToken": browser.cookies["samedeal_csrf"].value}
    assert post(browser, "/challenges/cup/attempts", headers=headers).json()["ranked"]


def test_a_player_can_read_their_own_replay():
    cup = make_challenge()
    attempt = attempt_by("Ada", cup, [WIN[0], "undo"])
    assert api_client(attempt.player).get(f"/api/v1/attempts/{attempt.pk}/replay").json() == {
        "deal": cup.deal,
        "undo_costs": True,
        "actions": [
            {"seq": 1, "action": WIN[0], "time_ms": 1000, "board": None},
            {"seq": 2, "action": "undo", "time_ms": 1000, "board": None},
        ],
    }


@pytest.mark.parametrize("path", ["/openapi.json", "/api/v1/openapi.json"])
def test_openapi_describes_the_routes(client, path):
    routes = client.get(path).json()["paths"]
    assert {} in routes["/api/v1/live"]["get"]["security"]
    assert {} not in routes["/api/v1/practice"]["post"]["security"]
    assert "409" in routes["/api/v1/guests"]["post"]["responses"]
