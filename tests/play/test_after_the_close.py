"""Pages that outlast a challenge's close, and the ways back to a game under way."""

import re
from datetime import timedelta

import pytest

from games.challenges import dailies
from games.models import Attempt, Challenge
from games.play import attempts
from games.players.guests import create_guest
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_become_final,
    let_close,
    make_challenge,
    play,
    rule,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return create_guest("Ada")


def yesterdays_daily():
    """It is still open, until `let_close`."""
    return make_challenge(day=dailies.today() - timedelta(days=1))


def play_form(client):
    form = re.search(r"/cup/join/.*?</form>", client.get("/challenges/cup/").text, re.DOTALL)[0]
    return dict(re.findall(r'name="(\w+)" value="(\w+)"', form))


@pytest.mark.parametrize(
    "make", [yesterdays_daily, make_challenge, lambda: make_challenge(unlisted=True)]
)
def test_the_home_page_leads_once_to_a_ranked_game_until_it_expires(ada, make):
    address = f"/play/{attempt_by(ada, make(), WIN[:1]).pk}/"
    browser = browser_client(ada)
    assert browser.get("/").text.count(address) == 1
    let_close()
    assert browser.get("/").text.count(address) == 1
    let_become_final()
    assert address not in browser.get("/").text


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (lambda ada: let_close(), "has closed"),
        (lambda ada: let_become_final(), "has closed"),
        (lambda ada: Challenge.objects.update(annulled=True), "has been annulled"),
        (lambda ada: attempt_by(ada, Challenge.objects.get(), ["resign"]), "have seen the cards"),
    ],
)
def test_a_play_button_that_is_out_of_date_deals_nothing_and_says_why(ada, change, says):
    make_challenge()
    browser = browser_client(ada)
    form = play_form(browser)
    change(ada)
    page = browser.post("/challenges/cup/join/", form, follow=True)
    assert (page.request["PATH_INFO"], says in page.text) == ("/challenges/cup/", True)
    answer = api_client(ada).post("/api/v1/challenges/cup/attempts?only_ranked=true").json()
    assert (answer["code"], says in answer["message"]) == ("unranked", True)
    assert not Attempt.objects.filter(ranked=False).exists()

    table = browser.post("/challenges/cup/join/", play_form(browser), follow=True)
    assert 'data-promised="false"' in table.text


def test_yesterdays_play_button_leads_to_todays_deals(client):
    yesterdays_daily()
    form = play_form(client)
    let_close()
    assert client.post("/challenges/cup/join/", form).url == "/"


def test_an_old_play_button_still_resumes_a_ranked_game(ada):
    cup, browser = make_challenge(), browser_client(ada)
    form = play_form(browser)
    attempt = attempt_by(ada, cup)
    let_close()
    page = browser.post("/challenges/cup/join/", form, follow=True)
    assert page.request["PATH_INFO"] == f"/play/{attempt.pk}/"


def test_the_table_asks_for_a_ranked_game_in_case_the_close_comes_while_it_loads(client):
    make_challenge()
    table = client.post("/challenges/cup/join/", play_form(client), follow=True)
    assert 'data-promised="true"' in table.text


@pytest.mark.parametrize("path", ["/", "/challenges/", "/challenges/cup/"])
def test_a_page_with_a_play_button_reloads_at_the_close(client, path):
    make_challenge()
    waits = re.findall(r'data-reload-in="(\d+)"', client.get(path).text)
    assert 3600 in [round(int(ms) / 1000) for ms in waits]


@pytest.mark.parametrize(
    ("actions", "ruling", "mark"),
    [
        (WIN[:1], None, "under-way"),
        (WIN, None, "held"),
        (WIN, "cleared", "won"),
        (WIN, "void", "played"),
    ],
)
def test_the_calendar_tells_a_win_from_a_held_one_and_from_a_game_under_way(
    ada, settings, actions, ruling, mark
):
    settings.MIN_MS_PER_MOVE = 250
    daily = yesterdays_daily()
    attempt = attempt_by(ada, daily, actions)
    if ruling:
        rule(attempt, ruling)
    let_close()
    page = browser_client(ada).get(f"/calendar/{daily.day.year}/{daily.day.month}/")
    assert re.findall(r'<a class="day-mark (.*?) ', page.text) == [mark]


def test_practice_leads_back_to_the_latest_other_game_with_moves(ada):
    first, second = (play(attempts.start_practice(ada, "maze", seed="1"), WIN[:1]) for _ in "12")
    attempts.start_practice(ada, "maze")
    play(attempts.start_practice(ada, "maze", seed="1"), WIN)
    browser = browser_client(ada)
    assert browser.get("/practice/").context["unfinished"] == second
    assert browser.get(f"/play/{second.pk}/").context["unfinished"] == first
