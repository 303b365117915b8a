"""A guest presses Play on a shared computer, and someone who has won that daily signs in there."""

import pytest

from games.challenges import dailies
from games.challenges.streaks import streak_of
from games.models import Attempt
from games.players.models import Player
from tests.support.data import (
    PASSWORD,
    WIN,
    attempt_by,
    browser_client,
    make_account,
    make_challenge,
)


@pytest.fixture
def guests_game(db):
    return attempt_by("Visitor", dailies.create("maze", dailies.today(), "1"))


@pytest.fixture
def win(guests_game):
    return attempt_by(make_account(), guests_game.challenge, WIN)


@pytest.fixture
def browser(guests_game, win):
    return browser_client(guests_game.player)


def sign_in(browser):
    form = {"username": "Ada", "password": PASSWORD}
    return browser.post("/account/sign-in/?next=/live/", form, follow=True)


def stored():
    return list(Attempt.objects.order_by("pk").values("player", "ranked", "status"))


def test_signing_in_names_what_would_go_and_changes_nothing(browser, win):
    before = stored()
    page = sign_in(browser)
    assert page.context["user"] == win.player
    assert str(win.challenge) in page.text
    assert "59 moves" in page.text
    assert (stored(), streak_of(win.player).current) == (before, 1)


def test_the_guests_games_can_be_left_behind(browser, win):
    before = stored()
    sign_in(browser)
    assert browser.post("/account/merge/", {"leave": "", "unrank": win.pk}).url == "/live/"
    assert browser.post("/account/merge/", {"merge": "", "unrank": win.pk}).url == "/"
    assert (stored(), Player.objects.get(is_guest=True).merged_into) == (before, None)


def test_the_player_can_agree(browser, guests_game, win):
    sign_in(browser)
    assert browser.post("/account/merge/", {"merge": "", "unrank": win.pk}).url == "/live/"
    assert win.player.attempts.get(ranked=True) == guests_game


def test_agreeing_covers_only_the_results_that_were_shown(browser, guests_game, win):
    cup = make_challenge(seed="2")
    attempt_by(guests_game.player, cup)
    sign_in(browser)
    later = attempt_by(win.player, cup, ["resign"])
    page = browser.post("/account/merge/", {"merge": "", "unrank": win.pk}, follow=True)
    assert page.context["lost"] == [win, later]
    assert win.player.attempts.filter(ranked=True).count() == 2
