from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F

from games.players.identity import session_player
from games.players.models import Player
from tests.support.data import browser_client, make_account, make_challenge

pytestmark = pytest.mark.django_db


def press_play(client):
    response = client.post("/challenges/cup/join/")
    assert response.status_code == 302
    return response.cookies["samedeal_session"].value


def test_a_new_guest_gets_a_new_session_key_and_keeps_what_the_old_session_held(client):
    make_challenge()
    before = client.session
    before["note"] = "kept"
    before.save()
    key = press_play(client)
    assert [*Session.objects.values_list("pk", flat=True)] == [key] != [before.session_key]
    assert client.session["note"] == "kept"
    guest = session_player(key)
    assert guest == Player.objects.get(is_guest=True)
    assert guest.last_login
    assert not guest.has_usable_password()
    assert guest.browsers.get().mark == client.cookies["samedeal_browser"].value


@pytest.mark.parametrize(("days", "is_stored_again"), [(1, False), (8, True)])
def test_playing_extends_a_stored_session_once_a_week(client, days, is_stored_again):
    make_challenge()
    press_play(client)
    Session.objects.update(expire_date=F("expire_date") - timedelta(days=days))
    before = Session.objects.get().expire_date
    press_play(client)
    assert (Session.objects.get().expire_date > before) == is_stored_again


@pytest.mark.parametrize("change", [{"password": "another"}, {"is_active": False}])
def test_a_session_ends_with_its_password_or_its_player(change):
    ada = make_account()
    key = browser_client(ada).cookies["samedeal_session"].value
    assert session_player(key) == ada
    Player.objects.update(**change)
    assert session_player(key) is None
