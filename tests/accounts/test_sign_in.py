import pytest

from games.accounts import first_admin
from games.players.guests import create_guest
from games.players.models import Player
from tests.support.data import (
    PASSWORD,
    WIN,
    attempt_by,
    browser_client,
    make_account,
    make_challenge,
)

pytestmark = pytest.mark.django_db


def sign_up(client, name="Ada", path="/account/sign-up/", **fields):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return client.post(path, form, follow=True)


def sign_in(client, name="Ada", password=PASSWORD, path="/account/sign-in/"):
    return client.post(path, {"username": name, "password": password}, follow=True)


def test_signing_up_keeps_the_guests_games():
    attempt = attempt_by("Guest", make_challenge(), WIN)
    response = sign_up(browser_client(attempt.player), "Ада")
    account = Player.objects.get()
    assert response.context["user"] == account == attempt.player
    assert (account.name, account.is_guest, account.is_staff) == ("Ада", False, False)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"name": "BOB"}, "That name is taken."),
        ({"name": "\u200d"}, "1 to 30 characters"),
        ({"name": "\ufdfa" * 5}, "30 characters"),
        ({"password2": "another one"}, "The two passwords differ."),
        ({"password1": "password", "password2": "password"}, "too common"),
    ],
)
def test_a_bad_sign_up_changes_nothing(fields, complaint):
    make_account("Bob")
    guest = create_guest("Visitor")
    response = sign_up(browser_client(guest), **fields)
    assert complaint in response.text
    assert "Visitor" in response.text
    guest.refresh_from_db()
    assert (guest.name, guest.is_guest) == ("Visitor", True)


@pytest.mark.parametrize("path", ["/account/sign-in/", "/admin/login/"])
def test_signing_in_merges_the_guest_and_explains_a_lost_rank(path):
    cup, ada = make_challenge(), make_account(is_staff=True)
    attempt_by(ada, cup, ["resign"])
    guests = attempt_by("Guest", cup, WIN)
    response = sign_in(browser_client(guests.player), "aDA", path=path)
    assert "the later attempt is unranked" in response.text
    guests.refresh_from_db()
    assert (guests.player, guests.ranked) == (ada, False)


def test_a_wrong_password_merges_nothing():
    make_account()
    attempt = attempt_by("Guest", make_challenge())
    assert "do not match" in sign_in(browser_client(attempt.player), password="wrong").text
    assert attempt.player.attempts.count() == 1


def test_signing_in_as_someone_else_does_not_merge_an_account():
    make_account()
    attempt = attempt_by(make_account("Bob"), make_challenge())
    sign_in(browser_client(attempt.player))
    assert attempt.player.attempts.count() == 1


def test_sign_up_leads_only_to_this_site(client):
    response = sign_up(client, path="/account/sign-up/?next=https://elsewhere.example/")
    assert response.redirect_chain == [("/", 302)]


def test_the_set_up_link_makes_one_admin_once(client):
    replaced, current = (f"/setup/{first_admin.issue_link()}/" for _ in range(2))
    assert sign_up(client, path=replaced).status_code == 404
    assert "differ" in sign_up(client, path=current, password2="slip").text
    assert sign_up(client, path=current).redirect_chain == [("/admin/", 302)]
    assert sign_up(client, "Mallory", path=current).status_code == 404
    assert list(Player.objects.values_list("username", "is_superuser")) == [("Ada", True)]
    assert first_admin.issue_link() is None
