import json
import re
import socket
from email import message_from_bytes, policy

import httpx
import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core import serializers

from games.accounts import passwords
from games.accounts.merging import merge_guest
from games.fair_play.verification import attempt_faults
from games.models import Attempt
from games.play import attempts
from games.players.guests import create_guest
from games.players.models import Player
from tests.support.data import (
    PASSWORD,
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_become_final,
    make_account,
    make_challenge,
)
from tests.support.services import wait_for

NEW = {"new_password1": "another passphrase", "new_password2": "another passphrase"}


@pytest.fixture
def ada(db):
    return make_account(email="ada@example.org")


def board():
    return api_client().get("/api/v1/challenges/cup/leaderboard").json()["items"]


def test_a_name_may_be_changed_to_any_that_is_free_whatever_its_case(ada):
    make_account("Фёдор")
    client = browser_client(ada)
    assert "That name is taken" in client.post("/account/name/", {"username": "фЁДОР"}).text
    for name in ("ADA", "美咲"):
        client.post("/account/name/", {"username": name})
        assert Player.objects.get(pk=ada.pk).name == name


def test_a_new_password_signs_out_other_devices_only(ada):
    here, there = browser_client(ada), browser_client(ada)
    assert here.post("/account/password/", {"old_password": "wrong", **NEW}).context["form"].errors
    here.post("/account/password/", {"old_password": PASSWORD, **NEW})
    assert [client.get("/account/").status_code for client in (here, there)] == [200, 302]


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/account/email/", {"email": "new@example.org", "current_password": PASSWORD}),
        ("/account/password/", {"old_password": PASSWORD, **NEW, "new_password2": "a slip"}),
    ],
)
def test_confirming_a_password_with_an_older_hash_signs_nobody_out(ada, settings, path, form):
    older = "django.contrib.auth.hashers.PBKDF2PasswordHasher"
    settings.PASSWORD_HASHERS = [*settings.PASSWORD_HASHERS, older]
    ada.password = PBKDF2PasswordHasher().encode(PASSWORD, "some salt", 1000)
    ada.save()
    here, there = browser_client(ada), browser_client(ada)
    answer = here.post(path, form)
    assert answer.status_code in (200, 302)
    assert "not your password" not in answer.text
    assert [client.get("/account/").status_code for client in (here, there)] == [200, 200]


def test_a_new_email_address_needs_the_password(ada):
    for password, address in [("wrong", "ada@example.org"), (PASSWORD, "new@example.org")]:
        form = {"email": "new@example.org", "current_password": password}
        browser_client(ada).post("/account/email/", form)
        assert Player.objects.get().email == address


def test_without_mail_an_admin_issues_a_link_that_works_once(client, ada):
    assert "sends no email" in client.get("/account/forgotten/").text
    admin = browser_client(make_account("Boss", is_staff=True, is_superuser=True))
    form = {"action": "issue_reset_links", "_selected_action": [ada.pk]}
    page = admin.post("/admin/players/player/", form, follow=True).text
    link = re.search(r"/account/reset/[\w/-]+", page)[0]
    client.post(client.get(link).url, NEW)
    assert client.login(username="Ada", password="another passphrase")
    assert "has been used" in client.get(link, follow=True).text


def test_a_link_that_a_sign_in_has_ended_says_so(client, ada, rf):
    link = passwords.reset_link(rf.get("/"), ada)
    assert "new_password1" in client.get(link, follow=True).text
    client.post("/account/sign-in/", {"username": "Ada", "password": PASSWORD})
    page = client.get(link, follow=True).text
    assert ("new_password1" in page, "if you sign in" in page) == (False, True)


def test_a_link_is_sent_through_a_real_mail_server(installation):
    letters = []

    class Inbox:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802
            letters.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    mail = Controller(Inbox(), hostname="127.0.0.1", port=port, server_hostname="localhost")
    mail.start()
    site = installation.serve(
        SAMEDEAL_MAIL_URL=f"smtp://127.0.0.1:{port}",
        SAMEDEAL_MAIL_FROM="cards@example.org",
        SAMEDEAL_PUBLIC_URL="http://cards.example",
    )
    site.run("createsuperuser", "--no-input", "--username", "Ada")
    site.sql("UPDATE players_player SET email = 'ada@example.org'")
    with httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True) as browser:
        token = browser.get("/account/forgotten/").cookies["samedeal_csrf"]
        for who in ("nobody", "ADA"):
            answer = browser.post(
                "/account/forgotten/", data={"who": who, "csrfmiddlewaretoken": token}
            )
            assert "a link is on its way" in answer.text
        wait_for(lambda: letters)
        mail.stop()
        (letter,) = letters
        assert (letter["To"], letter["From"]) == ("ada@example.org", "cards@example.org")
        assert (
            "new_password1"
            in browser.get(re.search(r"http://cards.example(\S+)", letter.get_content())[1]).text
        )


def test_the_download_has_every_move_but_no_running_seed(ada):
    attempt_by(ada, make_challenge(), WIN[:3])
    attempts.start_practice(ada, "maze", seed="Ёлка")
    response = browser_client(ada).get("/account/data/")
    assert response["Content-Disposition"].startswith("attachment")
    ranked, practice = json.loads(response.getvalue())["attempts"]
    assert [each["action"] for each in ranked["actions"]] == WIN[:3]
    assert (ranked["seed"], practice["seed"]) == (None, "Ёлка")
    let_become_final()
    assert (
        json.loads(browser_client(ada).get("/account/data/").getvalue())["attempts"][0]["seed"]
        == "1"
    )


def test_deleting_an_account_leaves_its_results_without_its_name(client, ada):
    cup = make_challenge()
    attempt_by(ada, cup, WIN)
    attempt_by(ada, cup, WIN[:2])
    attempt_by(ada, make_challenge("other"), WIN[:2])
    attempt_by("Bob", cup, ["resign"])
    merge_guest(create_guest("Alias"), ada)
    before, token, browser = board(), api_client(ada), browser_client(ada)

    assert "not your password" in browser.post("/account/delete/", {"current_password": "x"}).text
    assert board() == before
    browser.post("/account/delete/", {"current_password": PASSWORD})

    before[0]["player"]["name"] = "Deleted player"
    assert board() == before
    assert sorted(ada.attempts.values_list("ranked", "status")) == [
        (True, "resigned"),
        (True, "won"),
    ]
    assert not any(map(attempt_faults, Attempt.objects.all()))
    assert not re.search('"Ada"|Alias|ada@', serializers.serialize("json", Player.objects.all()))
    assert "Ada" not in client.get("/challenges/cup/").text
    assert client.get(f"/players/{ada.pk}/").status_code == 404
    assert token.post("/api/v1/challenges/cup/attempts").status_code == 401
    assert make_account("Ada")


def test_a_guest_can_leave_too_but_not_the_only_admin(db):
    guest, boss = create_guest(), make_account(is_superuser=True)
    browser_client(guest).post("/account/delete/")
    answer = browser_client(boss).post("/account/delete/", {"current_password": PASSWORD})
    assert "only admin" in answer.text
    assert Player.objects.get(is_deleted=True) == guest


def test_a_guest_cannot_leave_an_address_for_a_later_account(db):
    answer = browser_client(create_guest()).post("/account/email/", {"email": "eve@example.org"})
    assert (answer.status_code, Player.objects.get().email) == (403, "")


def test_signing_up_asks_for_an_address_only_if_mail_can_be_sent(client, db, settings):
    assert 'name="email"' not in client.get("/account/sign-up/").text
    settings.SENDS_MAIL = True
    form = {"username": "Ada", "email": "ada@example.org"}
    client.post("/account/sign-up/", {**form, "password1": PASSWORD, "password2": PASSWORD})
    assert Player.objects.get().email == "ada@example.org"
