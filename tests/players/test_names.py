from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from games.clubs import clubs
from games.fair_play import moderation
from games.lib.errors import ConflictError, InvalidError, RefusalError
from games.players import names
from games.players.guests import create_guest
from games.players.models import Player
from tests.support.data import PASSWORD, browser_client, make_account, make_organiser

pytestmark = pytest.mark.django_db

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
INVISIBLE = ["\u180b", "\u17b5", "\U000e0100", "\u3164", "\u2800", "\U0001d159", "\u2065"]


def sign_up(client, name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/account/sign-up/", form)


def who_signs_in(client, name):
    client.logout()
    client.post("/account/sign-in/", {"username": name, "password": PASSWORD})
    return Player.objects.filter(pk=client.session.get("_auth_user_id")).first()


def assert_refused_everywhere(client, name):
    ada = make_account()
    assert "username" in sign_up(client, name).context["form"].errors
    assert browser_client(ada).post("/account/name/", {"username": name}).context["form"].errors
    with pytest.raises(RefusalError):
        moderation.rename(make_organiser(), ada, name)
    assert not Player.objects.filter(username=names.tidy(name)).exists()


@pytest.mark.parametrize("name", [*INVISIBLE, "\u0301", "\u180b \u17b5"], ids=ascii)
def test_a_blank_name_is_refused(client, name):
    assert_refused_everywhere(client, name)
    with pytest.raises(InvalidError):
        create_guest(name)
    with pytest.raises(InvalidError):
        clubs.create_club(create_guest(), name)


@pytest.mark.parametrize(
    ("taken", "twin"),
    [
        *(("Robin", f"Robin{each}") for each in INVISIBLE),
        *(("Robin", each) for each in ("Rоbin", "RОBIN", "Rοbin", "R0bin", "robın")),
        ("Robin Hood", "Robin\u2800Hood"),
        ("Bill", "BiII"),
        ("Sam", "Sa\U00011700"),
        ("BOB", "ВОВ"),
        ("Вера", "Bepa"),
        ("Işık", "IŞIK"),
        ("O'Neil", "O’Neil"),
        ("علي", "علی"),
    ],
    ids=ascii,
)
def test_a_name_that_looks_like_another_is_taken(client, taken, twin):
    create_guest(taken)
    assert_refused_everywhere(client, twin)
    with pytest.raises(ConflictError):
        create_guest(twin)


@pytest.mark.parametrize("name", ["Deleted player", "deleted plаyer", "Удалённый игрок"])
def test_nobody_can_pose_as_a_deleted_player(client, name):
    assert_refused_everywhere(client, name)
    with pytest.raises(InvalidError):
        create_guest(name)


@pytest.mark.parametrize("name", ["Guest 1234", "GUEST 7", "Guеst1234", "Гость 1234"])
def test_only_a_guest_has_a_guests_name(client, name):
    assert_refused_everywhere(client, name)
    guest = create_guest(name)
    assert "keeps that name" in sign_up(browser_client(guest), name).text


def test_real_names_are_welcome_side_by_side():
    real = [
        *("Anna", "Анна", "Άννα", "Tom", "Том", "Ian", "Lan", "Ali", "All", "José", "Jose"),
        *("Amie", "Arnie", "Mamie", "Marnie"),
        *("Иван Smith", "Ivanов", "山田 Taro", "김민준", "דוד", "محمد", "अर्जुन", "សុខា", "Nguyễn"),
        *("Андрей", "Андреи", "Алёна", "Алена", "علی\u200cرضا", "葛\U000e0100城", "ᠰᠠᠷ\u180eᠠ"),
        *(f"Isla {SCOTLAND}", SCOTLAND, "🇧🇷", "👩\u200d🚀", "❤\ufe0f", "Guest of honour", "007"),
    ]
    for name in real:
        Player(username=name).full_clean(exclude=["password"])
        assert create_guest(name).name == name


@pytest.mark.parametrize("name", ["Ada\U000e0067", "🏴\U000e0067", "A\u180eda", "Ada\u202e"])
def test_format_characters_are_refused_out_of_their_place(name):
    with pytest.raises(InvalidError):
        create_guest(name)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Işık", "IŞIK"),
        ("IŞIK", "ışık"),
        ("İpek", "ipek"),
        ("Ali", "ALİ"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
    ],
)
def test_a_name_signs_in_whatever_its_case(client, name, typed):
    account = make_account(name)
    assert who_signs_in(client, typed) == account


def test_a_look_alike_does_not_sign_in(client):
    make_account("Robin")
    assert who_signs_in(client, "R0bin") is None


def test_a_player_can_respell_their_own_name_and_frees_the_old_one():
    browser = browser_client(make_account("Robin"))
    for name in ("ROBIN", "Marian"):
        assert browser.post("/account/name/", {"username": name}).status_code == 302
    assert create_guest("Rоbin")
    with pytest.raises(ConflictError):
        create_guest("Mаrian")


def test_names_from_before_these_rules_keep_working(client):
    old = ["Robin", "Rоbin", "Robin\u180b", "\u17b5", "Işık", "Işik", "Deleted player", "Guest 12"]
    boss = make_account("Boss", is_staff=True, is_superuser=True)
    Player.objects.bulk_create(
        Player(username=name, name_key=names.key(name), password=boss.password) for name in old
    )
    migration = import_module("games.players.migrations.0005_lookalike_names")
    migration.add_skeletons(apps, connection.schema_editor())

    admin = browser_client(boss)
    for name in old:
        player = who_signs_in(client, name)
        assert player.username == name
        assert client.post("/account/name/", {"username": name}).status_code == 302
        form = {"username": name, "is_active": "on", "is_staff": "on"}
        assert admin.post(f"/admin/players/player/{player.pk}/change/", form).status_code == 302
    with pytest.raises(ConflictError):
        create_guest("R0bin")


@pytest.mark.parametrize("name", ["Rоbin", "Guest 1234", "\u17b5"], ids=ascii)
def test_createsuperuser_keeps_the_same_rules(name):
    make_account("Robin")
    with pytest.raises(CommandError, match="name"):
        call_command("createsuperuser", "--no-input", "--username", name)
