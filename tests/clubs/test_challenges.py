"""Moderators rename, close and delete a challenge, whichever member opened it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs import clubs
from games.lib.errors import NotFoundError
from games.models import Attempt, Challenge
from games.play import attempts
from games.players.models import Role
from leaderboard.models import Tally
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    make_challenge,
    make_race,
    stock_up,
)

CHANGES = [{"title": "Mine"}, {"close": ""}, {"delete": ""}]


@pytest.fixture
def ben(admit):
    return admit("Ben")


@pytest.fixture
def lunch(ben):
    stock_up()
    return clubs.create_club_challenge(ben, "maze", "Lunch", 24)


def change(member, challenge, form):
    address = f"/clubs/{member.club_id}/challenges/{challenge.slug}/"
    return browser_client(member.player).post(address, form, follow=True)


def test_renaming_keeps_the_results_and_refuses_a_bad_title(owner, ben, lunch):
    attempt_by(ben.player, lunch, WIN)
    page = change(owner, lunch, {"title": "<b>Tea"}).text
    assert ("&lt;b&gt;Tea" in page, "<b>Tea" in page, "Ben" in page) == (True, False, True)
    assert "notice warning" in change(owner, lunch, {"title": "x" * 101}).text
    assert Challenge.objects.get().title == "<b>Tea"


def test_closing_leaves_a_game_under_way_half_an_hour(owner, ben, lunch):
    attempt = attempt_by(ben.player, lunch, WIN[:1])
    assert "Close the challenge" not in change(owner, lunch, {"close": ""}).text
    attempt.refresh_from_db()
    assert round((attempt.deadline - timezone.now()) / timedelta(minutes=1)) == 30
    assert not attempts.start(owner.player, lunch).ranked


def test_deleting_takes_its_games_and_no_others(owner, ben, lunch):
    attempt_by(ben.player, lunch, WIN)
    attempt_by(owner.player, lunch, WIN[:1])
    other = attempt_by(ben.player, make_challenge(seed="2"), ["resign"])
    assert "has been deleted" in change(owner, lunch, {"delete": ""}).text
    assert (Attempt.objects.get(), Challenge.objects.get()) == (other, other.challenge)
    assert not Tally.objects.exclude(challenge=other.challenge).exists()
    with pytest.raises(NotFoundError):
        attempts.start(ben.player, lunch)


def test_a_plain_member_is_offered_none_of_it_and_can_do_none(owner, ben, lunch):
    pages = [browser_client(each.player).get(lunch.get_absolute_url()) for each in (owner, ben)]
    assert ["Manage this challenge" in page.text for page in pages] == [True, False]
    assert [change(ben, lunch, form).status_code for form in CHANGES] == [403] * 3


def test_only_the_clubs_own_challenges_can_be_changed(owner, ben, lunch):
    race, _ = make_race(owner.player, ben.player, club=owner.club)
    bens_own = clubs.create_club(ben.player, "Ben's")
    for member, challenge in (
        (owner, make_challenge()),
        (owner, race.challenge),
        (bens_own, lunch),
    ):
        assert [change(member, challenge, form).status_code for form in CHANGES] == [404] * 3


def test_a_moderator_can_do_each_through_the_api(owner, ben, lunch):
    clubs.appoint(owner, ben.player_id, Role.MODERATOR)
    api, address = api_client(ben.player), f"/api/v1/clubs/{ben.club_id}/challenges/{lunch.slug}"
    assert (
        api.patch(address, {"title": "Tea"}, content_type="application/json").json()["title"]
        == "Tea"
    )
    assert api.post(f"{address}/close").json()["status"] == "closed"
    assert [api.delete(address).status_code for _ in range(2)] == [200, 404]


def test_the_clubs_ratings_page_promises_no_rating_for_its_races(owner):
    page = browser_client(owner.player).get("/ratings/", {"club": owner.club_id}).text
    assert ("never from the club" in page, "They come after a race" in page) == (True, False)
