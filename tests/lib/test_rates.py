"""The limits on requests."""

import re
import unicodedata
from ipaddress import ip_network

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core import mail
from django.test import Client

from config import environment
from config import settings as real_settings
from games.jobs import queue
from games.lib import limits
from games.play import attempts
from games.players.guests import create_guest
from games.players.models import Player
from tests.support.data import (
    PASSWORD,
    api_client,
    browser_client,
    make_account,
    make_challenge,
    play,
)
from tests.support.mail import wait_for_mail
from tests.support.processes import ROOT

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("limits_on")]


def at(address):
    return Client(REMOTE_ADDR=address)


def guess(client, name="Ada", password="wrong"):
    return client.post("/account/sign-in/", {"username": name, "password": password})


def use_up(rate, key="127.0.0.1"):
    with pytest.raises(limits.RateLimitedError):  # noqa: PT012
        for _ in range(3 * rate.burst):
            limits.spend(rate, key)


def assert_limited(response, words):
    assert response.status_code == 429
    assert int(response["Retry-After"]) > 0
    assert words in response.text
    assert re.search(r"Try again in \d+ s", response.text)
    if response.request["PATH_INFO"].startswith("/api/"):
        assert response.json()["code"] == "rate_limited"


def test_every_way_of_becoming_a_player_draws_on_one_limit(client):
    make_challenge()
    use_up(limits.NEW_PLAYERS)
    form = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    for path in ("/account/guest/", "/challenges/cup/join/", "/account/sign-up/"):
        assert_limited(client.post(path, form), "Too many new players")
    assert_limited(client.post("/api/v1/guests", {}, "application/json"), "Too many new players")
    assert not Player.objects.exists()
    assert at("192.0.2.1").post("/account/guest/").status_code == 204
    assert browser_client(create_guest()).post("/account/sign-up/", form).status_code == 302


def test_a_guesser_is_stopped_and_the_accounts_owner_elsewhere_is_not(client):
    make_account()
    for name in ["Ada", "ADA"] * 5:
        assert guess(client, name).status_code == 200
    for _ in range(limits.PASSWORDS_A_NAME.burst):
        assert_limited(guess(client, password=PASSWORD), "Too many sign-in attempts")
    assert_limited(client.post("/admin/login/", {"username": "ada"}), "Too many sign-in attempts")
    assert 'name="password"' in guess(client).text
    assert "_auth_user_id" not in client.session
    assert guess(client, "Bob").status_code == 200
    assert guess(at("192.0.2.1"), password=PASSWORD).status_code == 302


def test_guesses_at_many_names_or_from_many_addresses_are_stopped(client):
    use_up(limits.PASSWORDS_AN_ADDRESS)
    assert_limited(guess(client, "Anyone"), "sign-in attempts")
    use_up(limits.PASSWORDS_A_NAME, "ada")
    assert_limited(guess(at("192.0.2.1")), "sign-in attempts")


@pytest.mark.parametrize("page", ["password", "email", "delete"])
def test_a_stolen_session_cannot_guess_the_password_either(page):
    thief = browser_client(make_account())
    statuses = [thief.post(f"/account/{page}/").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]


def test_an_ipv6_network_is_one_address():
    for host in range(10):
        guess(at(f"2001:db8::{host}"))
    assert guess(at("2001:db8::ffff")).status_code == 429
    assert guess(at("2001:db8:0:1::1")).status_code == 200


def test_an_account_cannot_be_buried_in_mail(client, settings):
    settings.SENDS_MAIL = True
    make_account(email="ada@example.org")
    for _ in range(8):
        assert client.post("/account/forgotten/", {"who": "Ada"}).status_code == 302
    wait_for_mail()
    assert len(mail.outbox) == limits.MAIL_AN_ACCOUNT.burst
    use_up(limits.MAIL_AN_ADDRESS)
    assert_limited(client.post("/account/forgotten/", {"who": "Bob"}), "mail")


def test_practice_is_limited_and_a_ranked_start_never_is():
    make_challenge()
    ada = create_guest()
    use_up(limits.NEW_GAMES, ada.pk)
    api = api_client(ada)
    assert_limited(api.post("/api/v1/practice", {"game": "maze"}, "application/json"), "new games")
    assert api.post("/api/v1/challenges/cup/attempts").json()["ranked"]


def test_one_caller_cannot_fill_the_solvers_queue_and_asking_again_is_free(client):
    ada = create_guest()
    games = [play(attempts.start_practice(ada, "maze"), ["resign"]) for _ in range(21)]
    for game in games[:20] * 2:
        assert client.get(f"/api/v1/attempts/{game.pk}/review").status_code == 202
    for route in ("review", "par"):
        assert_limited(client.get(f"/api/v1/attempts/{games[20].pk}/{route}"), "solver")
    assert queue.waiting_in(queue.ANALYSIS) < queue.ANALYSIS.capacity
    assert api_client(ada).get(f"/api/v1/attempts/{games[20].pk}/review").status_code == 202


@pytest.mark.parametrize("rate", [limits.ADVICE, limits.SOLVER_AN_ADDRESS], ids=lambda r: r.name)
def test_advice_is_limited(rate):
    ada = create_guest()
    api, game = api_client(ada), attempts.start_practice(ada, "maze")
    api.get(f"/api/v1/attempts/{game.pk}")
    use_up(rate, ada.pk if rate is limits.ADVICE else "127.0.0.1")
    assert_limited(api.post(f"/api/v1/attempts/{game.pk}/advice"), "solver")


def test_requests_are_limited_in_the_readers_language_but_not_a_monitors(client, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", limits.REQUESTS._replace(burst=3))
    assert [client.get("/live/").status_code for _ in range(3)] == [200] * 3
    assert_limited(client.get("/api/v1/live"), "Too many requests")
    assert "Слишком много" in client.get("/", headers={"Accept-Language": "ru"}).text
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("flooder", [api_client, browser_client, lambda _: Client()])
def test_a_flood_from_one_caller_leaves_the_address_its_requests(monkeypatch, flooder):
    monkeypatch.setattr(limits, "REQUESTS_A_CALLER", limits.REQUESTS_A_CALLER._replace(burst=3))
    monkeypatch.setattr(limits, "REQUESTS", limits.REQUESTS._replace(burst=5))
    runaway, neighbour = flooder(create_guest()), browser_client(create_guest())
    assert [runaway.get("/api/v1/live").status_code for _ in range(9)] == [200] * 3 + [429] * 6
    assert [neighbour.get("/api/v1/live").status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize(
    ("host", "factor"),
    [
        ("203.0.113.1", 3),
        ("::ffff:203.0.113.1", 3),
        ("203.0.113.7", 2),
        ("2001:db8::99", 4),
        ("203.0.114.1", 1),
        ("2001:db8:0:1::1", 1),
        ("", 1),
    ],
)
def test_a_large_network_has_higher_limits(settings, monkeypatch, host, factor):
    monkeypatch.setenv("SAMEDEAL_LARGE_NETWORKS", "203.0.113.7=2, 203.0.113.0/24=3,2001:db8::1=4")
    settings.LARGE_NETWORKS = environment.large_networks()
    monkeypatch.setattr(limits, "NEW_PLAYERS", limits.NEW_PLAYERS._replace(burst=2))
    statuses = [at(host).post("/account/guest/").status_code for _ in range(2 * factor + 1)]
    assert statuses == [204] * 2 * factor + [429]


def test_a_large_network_gets_no_more_guesses_at_one_account(settings):
    settings.LARGE_NETWORKS = {ip_network("203.0.113.7"): 5}
    statuses = [guess(at("203.0.113.7")).status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    assert limits.factor_for("203.0.113.7") == 1  # A name that looks like the address is not one.


def test_a_password_from_an_earlier_release_signs_in_and_is_hashed_again(client, settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    ada = make_account()
    ada.password = PBKDF2PasswordHasher().encode(PASSWORD, "some salt", 1000)
    ada.save()
    assert guess(client, password=PASSWORD).status_code == 302
    ada.refresh_from_db()
    assert ada.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert [guess(Client(), password=each).status_code for each in ("no", PASSWORD)] == [200, 302]


def test_the_limits_can_be_turned_off(client, settings):
    use_up(limits.NEW_PLAYERS)
    settings.RATE_LIMITS = False
    assert client.post("/account/guest/").status_code == 204


def test_the_docs_state_every_limit_as_it_is():
    rows = re.findall(r"^\|.*\| (.*) \| `(\w+)` \|$", (ROOT / "docs/limits.md").read_text(), re.M)
    stated = {
        name: [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", figures)]
        for figures, name in rows
    }
    actual = {
        name.lower(): [value.burst, value.seconds] if isinstance(value, limits.Rate) else [value]
        for name, value in vars(limits).items()
        if name.isupper() and isinstance(value, limits.Rate | int)
    }
    assert stated == actual


def test_text_too_long_to_be_a_name_or_a_seed_is_never_normalised(client, monkeypatch):
    """With combining marks that takes the square of its length, and holds up the whole process."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    text, api = "a" + "\u0301\u0316" * 2000, api_client(create_guest())
    assert guess(client, text).status_code == 200
    for path, body in {
        "guests": {"name": text},
        "practice": {"game": "maze", "seed": text},
    }.items():
        assert api.post(f"/api/v1/{path}", body, "application/json").status_code == 400
    assert max(lengths) <= 1024
