"""Cached pages on two servers of one site. Each page is read on both, after others have read it."""

import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import redis

from tests.support import services
from tests.support.clients import Bot, Socket, browser
from tests.support.data import WIN
from tests.support.processes import Installation

pytestmark = pytest.mark.own_services


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair") / "data"
    with Installation(folder, services.new_site()) as one, one.neighbour() as other:
        one.migrated()
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda site: site.serve(SAMEDEAL_RATE_LIMITS="off"), (one, other)))
        for slug in ("own", "personal", "club", "secret"):
            one.create_challenge(slug, "maze", f"seed-of-{slug}" if slug == "secret" else "1")
        one.sql("UPDATE games_challenge SET day = current_date WHERE slug = 'personal'")  # A daily.
        yield one, other
        assert "Traceback" not in one.output + other.output


class Reader:
    """A browser that can go to either server. With a name, it is signed in as a guest."""

    def __init__(self, pair, client, name):
        self.pair, self.client, self.name = pair, client, name and f"{name} {secrets.token_hex(3)}"
        if name:
            assert client.submit("/account/guest/").status_code == 204
            newest = "id = (SELECT max(id) FROM players_player)"
            pair[0].sql(f"UPDATE players_player SET username = ? WHERE {newest}", self.name)

    def pages(self, slug, query="", status=200):
        """A challenge's page and its refreshed part, from each server."""
        answers = [
            self.client.get(f"{site.url}/challenges/{slug}/{part}{query}")
            for site in self.pair
            for part in ("", "boards/")
        ]
        assert [each.status_code for each in answers] == [status] * 4
        return [each.text for each in answers]

    def call(self, method, path, **body):
        headers = {"X-CSRFToken": self.client.cookies["samedeal_csrf"]}
        answer = self.client.request(method, f"/api/v1{path}", json=body, headers=headers)
        return answer.raise_for_status().json()

    def finish(self, slug, actions):
        attempt = self.call("POST", f"/challenges/{slug}/attempts")["id"]
        cookie = f"samedeal_session={self.client.cookies['samedeal_session']}"
        url = self.pair[0].url
        with Socket(f"{url}/ws/play/{attempt}", {"Cookie": cookie}, origin=url) as table:
            table.play(actions)
        return attempt


@pytest.fixture
def reader(pair):
    with ExitStack() as stack:
        yield lambda name=None: Reader(
            pair, stack.enter_context(closing(browser(pair[0].url))), name
        )


def own_rows(page):
    """The rank and the name in each row that is marked as the reader's."""
    rows = re.findall(r'<tr[^>]* class="mine".*?</tr>', page, re.DOTALL)
    return [(int(re.search(r">(\d+)</td>", x)[1]), re.search("<bdi>(.*?)<", x)[1]) for x in rows]


def test_players_find_their_own_result_at_once(pair, reader):
    for _ in range(21):
        Bot(pair[1].url).finish("own", [*WIN[:1], "resign"])
    ada, bob, visitor = reader("Ada"), reader("Bob"), reader()
    assert not any(own_rows(page) for each in (ada, bob, visitor) for page in each.pages("own"))
    bob.finish("own", [*WIN[:1], "undo", "resign"])
    assert [own_rows(page) for page in bob.pages("own")] == [[(22, bob.name)] * 2] * 4
    ada.finish("own", WIN)
    assert [own_rows(page) for page in ada.pages("own")] == [[(1, ada.name)] * 2] * 4
    assert [own_rows(page) for page in bob.pages("own")] == [[(23, bob.name)] * 2] * 4
    assert all(ada.name in page and "23 results" in page for page in visitor.pages("own"))


def test_nobody_gets_another_persons_page(reader):
    ada, bob, visitor, stranger = reader("Ada"), reader("Bob"), reader(), reader()
    attempt = ada.finish("personal", WIN)
    assert all(attempt in page for page in ada.pages("personal"))
    for other in (bob, visitor):
        assert not any(attempt in page or own_rows(page) for page in other.pages("personal"))
    assert not any(bob.name in page for page in visitor.pages("personal") + ada.pages("personal"))

    # The Play button of a shared page works only in the browser that it was sent to.
    token = re.search(r'csrfmiddlewaretoken" value="(.*?)"', stranger.pages("personal")[0])[1]
    form, join = {"csrfmiddlewaretoken": token}, "/challenges/personal/join/"
    assert visitor.client.post(join, data=form).status_code == 403
    assert stranger.client.post(join, data=form).status_code == 302


def test_a_clubs_pages_stay_within_the_club(reader):
    ada, bob, carl, visitor = reader("Ada"), reader("Bob"), reader("Carl"), reader()
    club = ada.call("POST", "/clubs", name="Hidden Circle")
    rivals = carl.call("POST", "/clubs", name="Rivals")
    member = bob.call("POST", "/clubs/join", invitation=club["invitation"])
    ours = ada.call("POST", f"/clubs/{club['id']}/challenges", game="maze")["slug"]
    for player in (ada, carl):
        player.finish("club", ["resign"])
    view = f"?club={member['id']}"
    assert all("Hidden Circle" in page for page in ada.pages("club"))
    assert all(ada.name in page and carl.name not in page for page in bob.pages("club", view))
    assert not any(ada.name in page for page in carl.pages("club", f"?club={rivals['id']}"))
    bob.pages(ours)

    members = ada.call("GET", f"/clubs/{club['id']}/members")["items"]
    ada.call("DELETE", f"/clubs/{club['id']}/members/{members[-1]['player']['id']}")
    for outsider in (bob, carl, visitor):
        seen = outsider.pages("club") + outsider.pages("club", view, 404)
        assert not any("Hidden Circle" in page for page in seen + outsider.pages(ours, status=404))


def test_a_secret_is_in_no_page_and_no_entry_until_its_challenge_is_final(pair, reader):
    ada, visitor = reader("Ada"), reader()
    attempt = ada.finish("secret", ["resign"])
    hidden = pair[0].sql("SELECT seed, nonce, deal FROM games_challenge WHERE slug = 'secret'")[0]
    seen = ada.pages("secret") + visitor.pages("secret")
    with redis.Redis.from_url(pair[0].uses["REDIS_URL"]) as store:
        entries = [store.get(key).decode("latin-1") for key in store.keys("samedeal:*:board*")]
        entries += [store.get(key).decode("latin-1") for key in store.keys("samedeal:*:anon*")]
    assert any(ada.name in entry for entry in entries)
    assert not any(secret in text for secret in hidden for text in seen + entries)

    pair[0].make_final("secret")
    pages = visitor.pages("secret")
    assert all(secret in page for secret in hidden for page in pages[::2])
    assert all(attempt in page for page in pages)
