from django.utils import timezone

from games.accounts import personal_data
from games.accounts.merging import merge_guest
from games.accounts.ownership import RELATIONS
from games.clubs import clubs
from games.fair_play import moderation
from games.models import Race
from games.players.guests import create_guest
from games.players.identity import issue_token
from games.players.models import Player
from games.races import lobby
from tests.support.data import WIN, attempt_by, make_account, make_challenge, make_organiser


def test_every_relation_to_a_player_is_listed_once():
    relations = [
        f"{each.related_model._meta.label}.{each.field.name}"
        for each in Player._meta.get_fields(include_hidden=True)
        if each.auto_created and not each.concrete and not each.many_to_many
    ]
    assert sorted(each.path for each in RELATIONS) == sorted(relations), (
        "Say in games/accounts/ownership.py what merging, deleting and exporting do with it."
    )


def tables_with_rows(*players):
    return {each.path for each in RELATIONS if each.rows_of(*players).exists()}


def test_what_a_merge_and_then_a_deletion_leave(db):
    guest, ada, bob = create_guest("Alias"), make_account(), make_account("Bob")
    attempt_by(guest, make_challenge(), WIN)
    lobby.open_race(guest, Race(game="maze"))
    clubs.create_club(guest, "Night Owls")
    issue_token(guest)
    moderation.report(guest, bob, "A rude name")
    moderation.report(bob, guest, "Another")
    moderation.repair_streak(make_organiser(), guest, timezone.localdate())

    merge_guest(guest, ada)
    assert tables_with_rows(guest) == {
        "games.Report.player",
        "games.Report.reporter",
        "players.Token.player",
    }
    download = personal_data.export(ada)
    assert [each["text"] for each in download["reports"]] == ["A rude name"]
    assert [each["club__name"] for each in download["clubs"]] == ["Night Owls"]
    assert list(download["repaired_days"]) == [timezone.localdate()]

    personal_data.delete_account(ada)
    assert tables_with_rows(guest, ada) == {
        "games.Attempt.player",
        "games.Sighting.player",
        "games.StreakRepair.player",
    }
