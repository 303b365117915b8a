"""A form that is sent twice acts once, and both clicks get the same answer."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Event

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from games.clubs import clubs
from games.models import Challenge
from games.players.models import Club, Player, Token
from games.web import repeated_forms
from tests.support.data import (
    PASSWORD,
    WIN,
    attempt_by,
    browser_client,
    make_account,
    make_challenge,
    rule,
)

pytestmark = pytest.mark.django_db
SIGN_UP = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}


def browser_of(player=None):
    options = {"enforce_csrf_checks": True}
    return browser_client(player, **options) if player else Client(**options)


def filled(browser, page, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(page).text)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def twin_of(browser):
    """The same browser, if the answer to its next request never arrives."""
    twin = browser_of()
    twin.cookies = deepcopy(browser.cookies)
    return twin


def test_add_challenge_makes_one():
    admin = browser_of(make_account(is_staff=True, is_superuser=True))
    times = {"opens_at_0": "2090-01-01", "closes_at_0": "2090-01-02"}
    times |= {"opens_at_1": "10:00", "closes_at_1": "10:00"}
    page = "/admin/games/challenge/add/"
    form = filled(admin, page, game="maze", title="Cup", **times)
    first, second = admin.post(page, form), admin.post(page, form)
    assert first.url == second.url == f"/admin/games/challenge/{Challenge.objects.get().pk}/change/"


def test_a_clubs_challenge_is_made_once_for_each_time_that_the_page_is_shown():
    owner = clubs.create_club(make_account(), "Owls")
    browser, page = browser_of(owner.player), owner.club.get_absolute_url()
    for count in (1, 2):
        form = filled(browser, page, game="maze", hours=24)
        assert len({browser.post(f"{page}challenges/", form).url for _ in range(2)}) == 1
        assert Challenge.objects.count() == count


def test_undo_undoes_one_ruling_until_something_else_is_done(organiser):
    attempt = attempt_by("Ada", make_challenge(), WIN)
    rule(attempt, "cleared")
    rule(attempt, "void")
    browser, page = browser_of(organiser), f"/admin/desk/review/{attempt.pk}/"
    form, rulings = filled(browser, page), []
    for act in ("undo", "undo", "void", "undo"):
        browser.post(page, {**form, "act": act})
        attempt.refresh_from_db()
        rulings.append(attempt.ruling)
    assert rulings == ["cleared", "cleared", "void", "cleared"]


@pytest.mark.parametrize("first_answer_arrives", [True, False])
def test_signing_up_twice_signs_in(first_answer_arrives):
    browser = browser_of()
    form = filled(browser, "/account/sign-up/", **SIGN_UP)
    (browser if first_answer_arrives else twin_of(browser)).post("/account/sign-up/", form)
    page = browser.post("/account/sign-up/", form, follow=True)
    assert page.context["user"] == Player.objects.get()
    assert "Welcome, Ada." in page.text


def test_another_browser_is_not_given_the_sign_in():
    browser, other = browser_of(), browser_of()
    form = filled(browser, "/account/sign-up/", **SIGN_UP)
    browser.post("/account/sign-up/", form)
    other.get("/account/sign-up/")
    assert other.post("/account/sign-up/", form).status_code == 403


def test_play_makes_one_guest_and_deals_even_if_the_first_click_got_as_far_as_the_table():
    make_challenge()
    browser = browser_of()
    form = filled(browser, "/challenges/cup/")
    for each in (twin_of(browser), browser, browser):
        table = each.post("/challenges/cup/join/", form, follow=True)
        assert 'data-challenge="cup"' in table.text
    assert Player.objects.count() == 1


def test_a_new_token_is_shown_both_times_and_is_not_readable_in_the_cache(monkeypatch):
    browser, stored, store = browser_of(make_account()), [], cache.set
    monkeypatch.setattr(cache, "set", lambda *given: (stored.append(given), store(*given)))
    form = filled(browser, "/account/tokens/", name="Robot")
    first, second = (browser.post("/account/tokens/", form) for _ in range(2))
    secret = first.context["secret"]
    assert (secret in second.text, Token.objects.count()) == (True, 1)
    assert stored
    assert secret not in repr(stored)


def test_a_refused_form_can_be_sent_again():
    taken, browser = make_account(), browser_of()
    form = filled(browser, "/account/sign-up/", **SIGN_UP)
    assert "That name is taken" in browser.post("/account/sign-up/", form).text
    taken.delete()
    assert browser.post("/account/sign-up/", form).status_code == 302


def test_an_upload_still_reaches_its_view(organiser):
    browser = browser_of(organiser)
    file = SimpleUploadedFile("schedule.csv", b"date,game,title\n2090-01-01,maze,Winter cup\n")
    form = filled(browser, "/admin/desk/import/", file=file)
    assert "Winter cup" in browser.post("/admin/desk/import/", form).text


@pytest.mark.django_db(transaction=True)
def test_the_second_click_waits_for_the_first(monkeypatch):
    browser = browser_of(make_account())
    form, create_club = filled(browser, "/clubs/", name="Owls"), clubs.create_club
    is_waiting, sleep = Event(), repeated_forms.time.sleep

    def create_slowly(*arguments):
        assert is_waiting.wait(60)
        return create_club(*arguments)

    def note_waiting(seconds):
        if seconds == repeated_forms._POLL_SECONDS:
            is_waiting.set()
        sleep(seconds)

    def click(each):
        try:
            return each.post("/clubs/", form).url
        finally:
            connection.close()

    monkeypatch.setattr(clubs, "create_club", create_slowly)
    monkeypatch.setattr(repeated_forms.time, "sleep", note_waiting)
    monkeypatch.setattr(repeated_forms, "_WAIT_SECONDS", 60)
    with ThreadPoolExecutor(2) as threads:
        answers = set(threads.map(click, [browser, twin_of(browser)]))
    assert answers == {Club.objects.get().get_absolute_url()}
