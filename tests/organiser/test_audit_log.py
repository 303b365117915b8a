from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from games.accounts.merging import merge_guest
from games.accounts.personal_data import delete_account
from games.accounts.purging import purge
from games.fair_play import moderation, rulings
from games.models import Challenge, Report, Ruling
from games.players import audit
from games.players.guests import create_guest
from games.players.models import Player
from tests.support.data import (
    PASSWORD,
    attempt_by,
    browser_client,
    make_account,
    make_challenge,
)

LOG = "/admin/admin/logentry/"


def logged():
    described = map(audit.describe, LogEntry.objects.order_by("pk"))
    return [(each.author, each.action, *each.details) for each in described]


def stored_text():
    return str(list(LogEntry.objects.values_list("object_repr", "change_message")))


def void(organiser, player, challenge, reason):
    attempt = attempt_by(player, challenge, ["resign"])
    rulings.rule(organiser, attempt, Ruling.VOID, reason)
    return attempt


def test_a_deletion_removes_what_was_written_about_the_player_and_their_results(desk, organiser):
    cup, ada, guest = make_challenge(), make_account(), create_guest("Alias")
    own = void(organiser, ada, cup, "Lovelace used a script")
    void(organiser, guest, cup, "Lovelace again")  # The merge unranks this one.
    void(organiser, "Bob", cup, "Babbage copied")
    moderation.rename(organiser, guest, "Alias 2", "Lovelace asked")
    moderation.report(create_guest(), own, "That is Lovelace")
    merge_guest(guest, ada)
    delete_account(ada)

    assert [word for word in ("Lovelace", "Ada", "Alias", "Babbage") if word in stored_text()] == [
        "Babbage"
    ]
    assert desk.get(LOG).text.count("Voided the result.") == 3
    assert list(Report.objects.values_list("text", "is_open")) == [("", True)]


def test_so_does_a_purge_or_a_deletion_in_the_admin(organiser):
    idle, unwanted = create_guest("Ada"), make_account("Bob")
    for player in (idle, unwanted):
        moderation.rename(organiser, player, f"{player.name} Smith", "Smith asked")
    Player.objects.filter(pk=idle.pk).update(date_joined=timezone.now() - timedelta(days=999))
    purge()
    admin = browser_client(make_account("Boss", is_staff=True, is_superuser=True))
    admin.post(f"/admin/players/player/{unwanted.pk}/delete/", {"post": "yes"})
    assert (len(logged()), "Smith" in stored_text()) == (3, False)


def test_an_upgrade_does_the_same_for_accounts_that_are_deleted_already(organiser):
    cup = make_challenge()
    for name in ("Ada", "Bob"):
        void(organiser, name, cup, f"{name} cheated")
    Player.objects.filter(username="Ada").update(is_deleted=True)
    migration = import_module("games.players.migrations.0006_reasons_about_the_deleted")
    migration.remove_reasons(apps, connection.schema_editor())
    assert [each[2:] for each in logged()] == [(), ("Bob cheated",)]


def test_a_deleted_organiser_is_shown_as_such(desk):
    former = make_account("Former")
    rulings.annul(former, make_challenge(), annulled=True)
    delete_account(former)
    assert "Deleted player" in desk.get(LOG).text


@pytest.mark.parametrize(
    ("words", "count"), [("ада л", 2), ("весенний", 2), ("СКРИПТ", 1), ("olga", 3), ("Eve", 0)]
)
def test_a_search_finds_the_rulings_on_a_player_or_a_challenge(desk, organiser, words, count):
    cup, ada = make_challenge(title="Весенний"), make_account("Ada")
    void(organiser, ada, cup, "Скрипт")
    void(organiser, "Bob", cup, "")
    moderation.rename(organiser, ada, "Ада Л")
    assert desk.get(LOG, {"q": words}).context["cl"].result_count == count


def edit(desk, challenge, **changes):
    form = {"game": "maze", "slug": "cup", "title": challenge.title}
    for name in ("opens_at", "closes_at"):
        moment = timezone.localtime(changes.pop(name, getattr(challenge, name)))
        form |= {f"{name}_0": f"{moment:%Y-%m-%d}", f"{name}_1": f"{moment:%H:%M:%S}"}
    assert desk.post(f"/admin/games/challenge/{challenge.pk}/change/", form | changes).url


def test_an_edit_is_logged_with_what_it_changed_and_no_more(desk, organiser):
    cup = make_challenge()
    edit(desk, cup)
    closes = timezone.localtime(cup.closes_at).replace(hour=18, minute=0, second=0)
    Challenge.objects.update(closes_at=closes + timedelta(days=1))
    later = closes + timedelta(days=2, minutes=30)
    edit(desk, cup, closes_at=later, title="Spring", golf="on")
    times = f"{closes + timedelta(days=1):%Y-%m-%d} 18:00 → {later:%Y-%m-%d} 18:30"
    assert logged() == [
        ("Olga", "No fields changed."),
        ("Olga", "Edited it.", "Title: — → Spring", f"Closes: {times}", "Golf: ☐ → ☑"),
    ]
    russian = browser_client(organiser, headers={"Accept-Language": "ru"})
    assert "Название: — → Spring" in russian.get(LOG).text


def test_a_new_seed_is_logged_without_the_seed(desk):
    edit(desk, make_challenge(), new_seed="sesame", warned_seed="sesame")
    assert logged()[-1] == ("Olga", "Edited it.", "The deal")
    assert "sesame" not in stored_text()


def test_commands_are_logged(desk, tmp_path, monkeypatch):
    monkeypatch.setattr("getpass.getpass", lambda prompt="": PASSWORD)
    schedule = tmp_path / "schedule.csv"
    call_command("create_challenge", "--game", "maze", "--slug", "cup", "--seed", "sesame")
    for closes in ("18:00", "19:00"):
        schedule.write_text(f"Date,Game,Slug,Closes\n2090-03-01,Maze,spring,{closes}\n")
        call_command("import_schedule", schedule, "--dry-run")
        call_command("import_schedule", schedule)
    call_command("createsuperuser", "--no-input", "--username", "Boss")
    call_command("changepassword", "Boss")
    call_command("purge", "--dry-run")
    for name in ("purge", "recount_boards", "rebuild_standings"):
        call_command(name)

    assert {each[0] for each in logged()} == {"The command line"}
    assert [each[1:] for each in logged()] == [
        ("Created it.",),
        ("Imported it.",),
        ("Imported it.", "Closes: 2090-03-01 18:00 → 2090-03-01 19:00"),
        ("Made them an admin.",),
        ("Changed the password.",),
        ("Ran the command.", "Guests: 0", "Games: 0"),
        ("Ran the command.",),
        ("Ran the command.",),
    ]
    assert "rebuild_standings" in desk.get(LOG).text
    assert "sesame" not in stored_text()
    listed = desk.get("/admin/desk/players/").context["players"]
    assert {each.name for each in listed} == {"Olga", "Boss"}
