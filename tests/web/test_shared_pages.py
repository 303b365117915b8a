"""The home page and a challenge's table are rendered once for many readers."""

import re

import pytest
from django.test import Client

from games.clubs import clubs
from games.players.guests import create_guest
from games.web import shared_pages
from tests.support.data import (
    WIN,
    attempt_by,
    browser_client,
    let_pass,
    make_account,
    make_challenge,
    make_dailies,
    make_organiser,
)

pytestmark = pytest.mark.django_db


def home(client):
    return client.get("/")


def table(client):
    client.post("/challenges/cup/join/", {"ranked": "yes"})
    return client.get("/challenges/cup/play/")


def text_of(response):
    """The page, without what differs between any two renderings."""
    assert response.status_code == 200
    return re.sub(r'(middlewaretoken" value|data-countdown|data-reload-in)="\w+', "", response.text)


def is_rendered(response):
    return "frame.html" in [each.name for each in response.templates]


@pytest.fixture
def cup():
    make_dailies()
    return make_challenge()


@pytest.mark.parametrize("page", [home, table])
def test_each_reader_gets_exactly_the_page_that_would_be_rendered_for_them_alone(
    cup, page, monkeypatch
):
    ada, bob = make_account("Ada"), make_account("Bob")
    clubs.create_club(ada, "Ada's <circle>")
    players = [ada, bob, create_guest("Cy"), create_guest("Di"), make_organiser()]
    readers = [browser_client(each) for each in players]
    readers += [browser_client(bob, headers={"Accept-Language": "ru"})]
    readers += [Client(), Client()] if page is home else []

    shared = [page(each) for each in readers]
    assert [*map(is_rendered, shared[:6])] == [True, False, True, False, True, True]
    assert "Ada" not in shared[1].text
    monkeypatch.setattr(shared_pages, "get_messages", lambda request: ["This stops the sharing."])
    alone = [page(each) for each in readers]
    assert all(map(is_rendered, alone))
    assert [*map(text_of, shared)] == [*map(text_of, alone)]


def test_a_shared_page_holds_a_working_csrf_token_for_each_browser(cup):
    for _ in range(2):
        client = Client(enforce_csrf_checks=True)
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', home(client).text)[1]
        response = client.post("/challenges/cup/join/", {"csrfmiddlewaretoken": token})
        assert response.status_code == 302


def test_the_home_page_shows_a_new_leader_a_new_name_and_a_close_at_once(cup, client):
    assert "Ada" not in home(client).text
    ada = attempt_by("Ada", cup, WIN).player
    assert "Ada" in home(client).text
    assert not is_rendered(home(client))
    ada.username = "<!--personal partials/own_name.html-->"[:30]
    ada.save()
    assert "&lt;!--personal" in home(client).text
    let_pass(minutes=61)
    assert "/challenges/cup/" not in home(client).text


@pytest.mark.parametrize("page", [home, table])
@pytest.mark.parametrize("encoding", ["br", "gzip"])
def test_the_page_is_compressed(cup, page, encoding):
    plain, packed = page(Client()), page(Client(headers={"Accept-Encoding": encoding}))
    assert (packed["Content-Encoding"], plain.get("Content-Encoding")) == (encoding, None)
    assert int(packed["Content-Length"]) == len(packed.content) < len(plain.content) / 2
