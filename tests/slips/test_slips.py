"""Making slips, and signing in with them."""

import pytest
from django.contrib import auth
from django.test import Client

from games.accounts.merging import merge_guest
from games.clubs import clubs
from games.lib import limits, qr
from games.players.guests import create_guest
from games.players.identity import issue_token
from games.players.models import Player, Role, Slip
from tests.support.data import PASSWORD, browser_client, make_account
from tests.support.tournaments import Cup, stage


@pytest.fixture
def cup(in_club):
    return Cup(stage(), names="", **in_club)


def paste(cup, text, by=None):
    client = browser_client(by or cup.host)
    return client.post(f"/tournaments/{cup.pk}/slips/", {"names": text}, follow=True)


@pytest.fixture
def slip(cup):
    paste(cup, "Anna")
    return Slip.objects.get()


def use(code, client=None):
    """The browser, after this code has been typed and confirmed in it."""
    client = client or Client()
    client.post("/slip/", {"code": code, "confirmed": ""})
    return client


def who(client):
    return auth.get_user(client).pk


def test_a_slips_link_or_code_signs_its_pupil_in_to_the_tournament(cup, slip, client):
    sheet = browser_client(cup.host).get(f"/tournaments/{cup.pk}/slips/").text
    assert qr.svg(f"http://testserver/slip/{slip.code}/") in sheet
    assert slip.spaced_code in sheet
    assert "Are you <bdi>Anna</bdi>?" in client.get(slip.get_absolute_url()).text
    assert who(client) is None
    answer = client.post("/slip/", {"code": slip.code, "confirmed": ""}, follow=True)
    assert (answer.status_code, answer.request["PATH_INFO"]) == (200, f"/tournaments/{cup.pk}/")
    assert who(client) == who(use(f" {slip.spaced_code.replace(' ', '-')} ")) == slip.player_id
    assert cup.still_in() == "Anna"


@pytest.mark.parametrize("is_public", [False, True])
def test_a_name_that_is_taken_never_opens_its_owners_account(in_club, is_public):
    cup = Cup(stage(), names="", **({} if is_public else in_club))
    others = [make_account("Anna"), cup.admit(create_guest("Bob")), cup.host]
    paste(cup, f"anna\nBob\n{cup.host.name}\nBob")
    pupils = {who(use(each.code)) for each in Slip.objects.all()}
    assert len(pupils) == 4
    assert not pupils & {None, *(each.pk for each in others)}


def test_pasting_again_adds_only_the_new_names_even_in_the_clubs_next_tournament(cup, in_club):
    paste(cup, "Anna\nBob\nBob")
    codes = list(Slip.objects.order_by("pk").values_list("code", flat=True))
    following = Cup(stage(), names="", **in_club)
    for each in (cup, following):
        paste(each, "Bob\nANNA\nBob\nCat")
        assert each.state.still_in.count() == 4
    assert list(Slip.objects.order_by("pk").values_list("code", flat=True))[:-1] == codes


def test_a_list_that_is_untidy_or_refused_makes_nobody_and_stays_in_the_box(cup):
    assert ">Anna Lee\nBob Ray</textarea>" in paste(cup, "1\tAnna\tLee\n2\tBob\tRay").text
    assert ">Anna\nDeleted player</textarea>" in paste(cup, "Anna\nDeleted player").text
    cup.end(1)
    assert ">Anna</textarea>" in paste(cup, "Anna").text
    assert list(Player.objects.all()) == [cup.host]


def test_replacing_a_slip_shuts_out_whoever_had_the_old_one(cup, slip):
    browser, token = use(slip.code), issue_token(slip.player)
    browser_client(cup.host).post(f"/tournaments/{cup.pk}/slips/{slip.player_id}/replace/")
    assert who(browser) is who(use(slip.code)) is None
    by_token = Client(headers={"Authorization": f"Bearer {token}"})
    assert by_token.get("/api/v1/clubs").status_code == 401
    assert who(use(Slip.objects.get().code)) == slip.player_id


@pytest.mark.parametrize("change", ["signs up", "is merged", "moderates", "is removed"])
def test_a_slip_ends_when_its_player_is_no_longer_just_a_pupil(cup, owner, slip, change):
    if change == "signs up":
        form = {"username": "Annie", "password1": PASSWORD, "password2": PASSWORD}
        use(slip.code).post("/account/sign-up/", form)
    elif change == "is merged":
        merge_guest(slip.player, make_account())
    elif change == "moderates":
        clubs.appoint(owner, slip.player_id, Role.MODERATOR)
    else:
        clubs.remove(owner, slip.player_id)
    assert who(use(slip.code)) is None
    replace = f"/tournaments/{cup.pk}/slips/{slip.player_id}/replace/"
    assert browser_client(cup.host).post(replace).status_code == 404


def test_only_a_host_has_the_slips_and_none_is_made_for_another_entrant(cup, slip):
    member, page = cup.admit(create_guest("Bob")), f"/tournaments/{cup.pk}/slips/"
    replace = f"{page}{slip.player_id}/replace/"
    for client, status in ((browser_client(member), 403), (Client(), 404)):
        answers = (client.get(page), client.post(page, {"names": "Cat"}), client.post(replace))
        assert {each.status_code for each in answers} == {status}
    assert browser_client(cup.host).post(f"{page}{member.pk}/replace/").status_code == 404
    assert Slip.objects.get().code == slip.code


def test_on_a_shared_computer_nobody_is_merged_unasked_or_loses_their_club(cup, slip):
    guest, teacher = create_guest("Earlier"), make_account("Teacher")
    browser = use(slip.code, browser_client(guest))
    answer = browser.post("/account/sign-in/", {"username": "Teacher", "password": PASSWORD})
    assert (who(browser), answer.url) == (teacher.pk, "/account/merge/")
    assert not Player.objects.filter(is_active=False).exists()
    assert who(use(slip.code, browser_client(cup.host))) == cup.host.pk


def test_wrong_codes_are_explained_and_limited(slip, client, limits_on, monkeypatch):
    monkeypatch.setattr(limits, "SLIPS_AN_ADDRESS", limits.SLIPS_AN_ADDRESS._replace(burst=2))
    assert "has 16 digits" in client.post("/slip/", {"code": "12\0"}).text
    assert "No slip has that code" in client.post("/slip/", {"code": "0" * 16}).text
    assert client.get(slip.get_absolute_url()).status_code == 429
