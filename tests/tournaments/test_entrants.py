"""Entrants who leave, or are removed, deleted, merged or put out of the club."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts import personal_data, purging
from games.accounts.merging import merge_guest
from games.clubs import clubs
from games.jobs import scheduler
from games.lib.errors import ForbiddenError, NotFoundError
from games.models import VoidReason
from games.players.guests import create_guest
from games.players.models import Player, Role
from games.races import lifecycle as race_lifecycle
from games.races import lobby
from games.tournaments import entries, lifecycle, rounds, scoring
from tests.support.data import WIN, attempt_by, let_pass, make_account
from tests.support.tournaments import LIVE, WINDOW, Cup, stage

pytestmark = pytest.mark.usefixtures("db")

WAYS_OUT = {
    "leaves": lambda cup, owner, player: entries.leave(player, cup.tournament),
    "is removed": lambda cup, owner, player: entries.remove(cup.host, cup.tournament, player.pk),
    "is deleted": lambda cup, owner, player: personal_data.delete_account(player),
    "is put out of the club": lambda cup, owner, player: clubs.remove(owner, player.pk),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_one_who_goes_changes_no_points_and_takes_no_place_in_the_cut(owner, in_club, way):
    cup = Cup(stage(WINDOW, WINDOW, advance=2), stage(LIVE), **in_club)
    cup.play(1, A=1, B=2, C=3, D=4)
    playing = attempt_by(cup.players["A"], cup.round(2).challenge)
    WAYS_OUT[way](cup, owner, cup.players["A"])
    playing.refresh_from_db()
    assert playing.status == "resigned"
    assert cup.table() == [(1, "B", 1, 75), (2, "C", 1, 50), (3, "D", 1, 25)]
    cup.end(2)
    assert cup.still_in() == "BC"

    WAYS_OUT[way](cup, owner, cup.players["B"])
    assert [each.player.name for each in cup.round(3).race.entrants.all()] == ["C"]
    assert scoring.faults(cup.tournament) == []


def test_one_who_left_can_come_back_but_one_who_was_removed_needs_the_host():
    cup = Cup(stage(WINDOW, WINDOW), names="AB")
    ann, bob = cup.players.values()
    cup.play(1, A=1, B=2)
    entries.leave(ann, cup.tournament)
    entries.remove(cup.host, cup.tournament, bob.pk)
    entries.join(ann, cup.tournament)
    entries.leave(bob, cup.tournament)
    with pytest.raises(ForbiddenError, match="removed"):
        entries.join(bob, cup.tournament)
    entries.put_back(cup.host, cup.tournament, bob.pk)
    assert cup.table() == [(1, "A", 1, 100), (2, "B", 1, 50)]


def test_a_deleted_champion_keeps_the_place_without_a_name_or_a_reason(in_club):
    cup = Cup(stage(WINDOW, WINDOW), names="AB", **in_club)
    game = cup.play(1, A=1)["A"]
    rounds.set_void(cup.host, cup.round(1), game.pk, "Ann's brother played")
    cup.play(2, A=1, B=2)
    (exported,) = personal_data.export(cup.players["A"])["tournaments"]
    assert exported["tournament"] == cup.pk
    personal_data.delete_account(cup.players["A"])
    assert cup.table() == [(1, "Deleted player", 1, 100), (2, "B", 1, 50)]
    assert VoidReason.objects.get().text == ""


def test_a_guest_who_signs_in_keeps_their_points_and_their_place_in_the_final():
    cup, account = Cup(stage(advance=2), stage(LIVE), names="ABC"), make_account("Z")
    cup.play(1, A=1, B=2, C=3)
    merge_guest(cup.players["A"], account)
    cup.players["Z"] = account
    cup.play(2, Z=1, B=2)
    assert cup.table() == [(1, "Z", 2, 100), (2, "B", 2, 50), (3, "C", 1, 34)]
    assert scoring.faults(cup.tournament) == []


def test_two_entries_of_one_person_become_one_with_one_result_in_each_round():
    cup = Cup(stage(WINDOW, WINDOW, WINDOW), names="AB")
    account = cup.admit(make_account("Z"))
    cup.play(1, Z=3, A=1, B=2)
    cup.play(2, A=1, B=2)
    merge_guest(cup.players["A"], account)
    scheduler.tick()
    assert cup.table() == [(1, "Z", 1, 134), (2, "B", 1, 117)]
    assert scoring.faults(cup.tournament) == []


def test_signing_in_is_no_way_back_after_a_removal():
    cup, account = Cup(stage(), names="A"), make_account("Z")
    entries.remove(cup.host, cup.tournament, cup.players["A"].pk)
    merge_guest(cup.players["A"], account)
    with pytest.raises(ForbiddenError):
        entries.join(account, cup.tournament)


def test_bots_enter_only_where_the_tournament_says_so():
    closed, mixed = Cup(stage(), names=""), Cup(stage(), names="A", bots=True)
    bot = mixed.admit(closed.admit(make_account("R")))
    personal_data.become_bot(bot)
    assert closed.table() == []
    with pytest.raises(ForbiddenError, match="bots"):
        entries.join(bot, closed.tournament)
    attempt_by(bot, mixed.round(1).challenge, WIN)
    mixed.play(1, A=1)
    assert mixed.table() == [(1, "R", 1, 100), (2, "A", 1, 50)]


def test_a_clubs_host_enters_only_members_and_closing_the_club_cancels(owner, in_club):
    cup = Cup(stage(LIVE), names="A", **in_club)
    with pytest.raises(NotFoundError):
        entries.enter(cup.host, cup.tournament, [create_guest()])
    assert entries.enter(cup.host, cup.tournament, [cup.host, cup.players["A"]]) == 1
    secret = cup.tournament.stage_secret
    clubs.close(owner)
    assert cup.state.status == "cancelled"
    assert cup.tournament.stage_secret != secret


def test_a_demoted_moderator_loses_the_big_screen_and_cannot_start_their_round(owner):
    host = clubs.join(create_guest("Mo"), owner.club.invitation).player
    clubs.appoint(owner, host.pk, Role.MODERATOR)
    cup = Cup(stage(LIVE), names="AB", host=host, club=owner.club)
    secret = cup.tournament.stage_secret
    clubs.appoint(owner, cup.players["A"].pk, Role.MEMBER)
    assert cup.tournament.stage_secret == secret
    clubs.appoint(owner, host.pk, Role.MEMBER)
    assert cup.tournament.stage_secret != secret
    with pytest.raises(ForbiddenError):
        lobby.start(host, cup.round(1).race)


def test_one_who_enters_just_as_a_live_round_is_dealt_gets_a_game(monkeypatch):
    cup, update_lobbies = Cup(stage(LIVE), names="AB"), lifecycle.update_lobbies
    rounds.start(cup.host, cup.round(1))
    let_pass(seconds=5)

    def deal_first(tournament):
        race_lifecycle.advance_all()
        update_lobbies(tournament)

    monkeypatch.setattr(lifecycle, "update_lobbies", deal_first)
    late = cup.admit(create_guest("C"))
    assert late.attempts.get().challenge == cup.round(1).challenge


def test_a_guest_who_waits_for_a_tournament_is_not_purged():
    cup = Cup(stage(), names="A")
    create_guest("Idle")
    Player.objects.update(date_joined=timezone.now() - timedelta(days=999))
    assert purging.purge().guests == 1
    assert cup.still_in() == "A"
