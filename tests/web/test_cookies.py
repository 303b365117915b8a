"""The site's cookies, beside another Django site's and across an upgrade from release 0.3."""

import pytest
from django.test import Client

from games.players.guests import create_guest
from games.players.models import BrowserUse
from tests.support.clients import Socket
from tests.support.data import PASSWORD, browser_client, make_account, make_challenge
from tests.support.sockets import url

__all__ = ["url"]

SECRET = "s" * 32
NEIGHBOURS = {"sessionid": "n" * 32, "csrftoken": "N" * 32, "messages": "theirs", "browser": "a b"}


def browser_with(**cookies):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies.load(cookies)
    return browser


def from_before(player, **more):
    session = browser_client(player).cookies["samedeal_session"].value
    return browser_with(sessionid=session, csrftoken=SECRET, **more)


def submit(browser, path, **fields):
    browser.get("/account/sign-in/")
    token = browser.cookies["samedeal_csrf"].value
    return browser.post(path, {**fields, "csrfmiddlewaretoken": token})


def player_of(browser):
    return browser.get("/").wsgi_request.user


def practise(browser, token):
    headers = {"X-CSRFToken": token}
    return browser.post("/api/v1/practice", {"game": "maze"}, "application/json", headers=headers)


def test_no_cookie_of_a_neighbour_is_changed_or_deleted(db):
    make_challenge()
    browser = browser_with(**NEIGHBOURS)
    assert "samedeal_session" not in browser.get("/").cookies
    submit(browser, "/challenges/cup/join/")
    submit(browser, "/account/sign-up/", username="Ada", password1=PASSWORD, password2=PASSWORD)
    browser.get("/language/ru/")
    assert player_of(browser).name == "Ada"
    submit(browser, "/account/sign-out/")

    jar = {name: morsel.value for name, morsel in browser.cookies.items()}
    own = ["session", "csrf", "language", "messages", "browser", "joining"]
    assert jar.keys() - NEIGHBOURS.keys() == {f"samedeal_{name}" for name in own}
    assert NEIGHBOURS.items() <= jar.items()


@pytest.mark.parametrize("first", ["/", "/api/v1/challenges"])
def test_after_one_request_a_guest_no_longer_needs_the_former_cookies(db, first):
    guest = create_guest()
    browser = from_before(guest, django_language="ru", browser="b" * 32)
    session = browser.get(first).cookies["samedeal_session"]
    assert (session["httponly"], session["max-age"]) == (True, 365 * 24 * 60 * 60)

    browser.cookies.load({**NEIGHBOURS, "django_language": "en"})
    assert player_of(browser) == guest
    assert browser.get("/").headers["Content-Language"] == "ru"
    assert practise(browser, SECRET).status_code == 200
    submit(browser, "/account/sign-out/")
    assert BrowserUse.objects.filter(player=guest, mark="b" * 32).exists()


def test_a_static_file_never_carries_a_session_into_a_cache(db):
    assert not from_before(create_guest()).get("/static/js/lib/api.js").cookies


def test_signing_out_is_not_undone_by_the_former_cookie(db):
    browser = from_before(make_account())
    browser.post("/account/sign-out/", {"csrfmiddlewaretoken": SECRET})
    assert player_of(browser).is_anonymous


def test_a_page_left_open_keeps_its_socket_its_forms_and_its_scripts(url):
    make_challenge()
    make_account()
    browser = from_before(create_guest())
    attempt = practise(browser, SECRET).json()["id"]
    former = {"Cookie": f"sessionid={browser.cookies['sessionid'].value}"}
    with Socket(f"{url}/ws/play/{attempt}", former) as table:
        assert table.act("resign", 1)["type"] == "accepted"
    assert browser.post("/challenges/cup/join/", {"csrfmiddlewaretoken": SECRET}).status_code == 302

    # Signing in replaces the token, but the page's script can read only the former cookie.
    submit(browser, "/account/sign-in/", username="Ada", password=PASSWORD)
    assert browser.cookies["samedeal_csrf"].value != SECRET
    assert practise(browser, SECRET).status_code == 200
    assert [practise(browser, wrong).status_code for wrong in ("", "w" * 32)] == [403, 403]
