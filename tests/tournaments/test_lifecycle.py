"""Rounds opening and closing by the clock, and the host's changes to the plan."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from games.challenges import stock
from games.clubs import club_challenges
from games.jobs import queue, scheduler
from games.lib.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from games.models import Challenge, Race, StockDeal, Tournament
from games.players.guests import create_guest
from games.players.models import Player
from games.races import lobby
from games.tournaments import entries, hosting, lifecycle, plans, rounds
from tests.support.data import WIN, attempt_by, let_pass, stock_up
from tests.support.tournaments import LIVE, WINDOW, Cup, stage

pytestmark = pytest.mark.usefixtures("db")


def at(plan, opens, closes=None):
    """The plan, opening and closing so many hours from now."""
    now = timezone.now()
    closes_at = closes and now + timedelta(hours=closes)
    return replace(plan, opens_at=now + timedelta(hours=opens), closes_at=closes_at)


def after(cup, **duration):
    let_pass(**duration)
    scheduler.tick()
    return [each.phase.value for each in cup.state.rounds]


def test_windows_follow_the_clock_with_their_grace():
    cup = Cup(stage(at(WINDOW, 1, 3), WINDOW), names="A")
    assert (cup.state.status, after(cup, minutes=59)) == ("upcoming", ["upcoming", "upcoming"])
    assert after(cup, minutes=1) == ["open", "upcoming"]
    assert after(cup, hours=2) == ["closed", "upcoming"]
    assert after(cup, minutes=30) == ["final", "open"]
    assert cup.state.takes_entries
    assert after(cup, hours=24) == ["final", "closed"]
    assert not cup.state.takes_entries
    assert after(cup, minutes=30) == ["final", "final"]
    assert cup.state.status == "over"


def test_a_window_that_an_outage_has_outlasted_keeps_its_length():
    cup = Cup(stage(at(WINDOW, 1, 3)))
    assert after(cup, days=1) == ["open"]
    challenge = cup.round(1).challenge
    assert challenge.closes_at - challenge.opens_at == timedelta(hours=2)


def test_no_round_opens_before_the_cut_and_a_live_one_that_missed_its_time_waits():
    cup = Cup(stage(advance=2), stage(at(LIVE, 1), at(WINDOW, 1, 30)))
    assert after(cup, hours=2) == ["open", "upcoming", "upcoming"]
    assert cup.round(2).race is None
    cup.play(1, A=1, B=2, C=3)
    assert after(cup, minutes=1) == ["final", "upcoming", "open"]
    assert {each.player.name for each in cup.round(2).race.entrants.all()} == {"A", "B"}
    with pytest.raises(ForbiddenError):
        lobby.enter(cup.players["C"], cup.round(2).race)


def test_a_live_round_starts_at_its_time_and_deals_in_one_who_enters_late():
    cup = Cup(stage(at(LIVE, 1)), names="A")
    after(cup, seconds=3595)
    assert after(cup, seconds=5) == ["open"]
    cup.admit(create_guest("B"))
    cup.win(1, A=2, B=1)
    assert after(cup, seconds=1) == ["final"]
    assert cup.table() == [(1, "B", 1, 100), (2, "A", 1, 50)]


def test_a_round_waits_for_a_winnable_deal_and_asks_for_one():
    cup = Cup(stage(replace(WINDOW, game="montana")))
    assert after(cup, seconds=1) == ["upcoming"]
    assert "montana" in stock._games_in_use([])
    stock_up(game="montana")
    assert after(cup, seconds=1) == ["open"]
    assert not StockDeal.objects.filter(game="montana").exists()


def test_a_knockout_halves_its_field_and_ends_when_one_is_left():
    cup = Cup(*plans.knockout(LIVE, 16), names="ABCDE")
    assert len(cup.state.rounds) == 4
    cup.play(1, A=1, B=2, C=3, D=4, E=5)
    assert cup.still_in() == "ABC"
    cup.play(2, A=3, B=2, C=1)
    cup.play(3, B=1, C=2)
    assert cup.state.status == "over"
    assert [name for _, name, *_ in cup.table()] == [*"BCADE"]


def test_a_live_round_takes_256():
    cup = Cup(stage(LIVE), names="")
    names = [f"Player {number}" for number in range(257)]
    *crowd, last = Player.objects.bulk_create(Player(username=x, name_key=x) for x in names)
    entries.enter(cup.host, cup.tournament, crowd)
    with pytest.raises(ConflictError, match="at most 256"):
        entries.join(last, cup.tournament)
    cup.start(1)
    assert cup.round(1).challenge.attempts.count() == 256


def test_a_second_click_or_a_stale_copy_repeats_no_step():
    cup = Cup(stage(advance=2), stage(advance=1), stage())
    stale, first = cup.tournament, cup.round(1)
    cup.play(1, A=1, B=2, C=3)
    rounds.end(cup.host, first)
    lifecycle.advance(stale)
    assert (cup.state.stage.number, cup.still_in(), Challenge.objects.count()) == (2, "AB", 2)


def test_the_host_changes_adds_and_removes_rounds_until_they_open():
    cup = Cup(stage(WINDOW, WINDOW, WINDOW, best=3, advance=2), stage(LIVE))
    for refused in (rounds.remove, lambda *given: rounds.change(*given, WINDOW)):
        with pytest.raises(ConflictError, match="has opened"):
            refused(cup.host, cup.round(1))
    with pytest.raises(plans.PlanError, match="Round 2: It must close after"):
        rounds.change(cup.host, cup.round(2), at(WINDOW, 50, 49))
    with pytest.raises(plans.PlanError, match="Round 4: It would close before"):
        rounds.change(cup.host, cup.round(4), at(WINDOW, 1, 2))
    rounds.change(cup.host, cup.round(3), LIVE)
    second = cup.round(2)
    rounds.remove(cup.host, second)
    with pytest.raises(NotFoundError):
        rounds.remove(cup.host, second)
    rounds.add(cup.host, cup.tournament, 1, WINDOW)
    rounds.add(cup.host, cup.tournament, 3, WINDOW)
    rounds.remove(cup.host, cup.round(4))
    shape = [(each.number, each.stage.number, each.live) for each in cup.state.rounds]
    assert shape == [(1, 1, False), (2, 1, True), (3, 1, False), (4, 2, False)]


def test_changing_a_live_round_keeps_its_lobby_unless_it_becomes_a_window():
    cup = Cup(stage(LIVE))
    race = cup.round(1).race
    rounds.change(cup.host, cup.round(1), replace(LIVE, by="moves", time_limit=120))
    race.refresh_from_db()
    assert (race.by, race.time_limit, race.entrants.count()) == ("moves", 120, 4)
    with pytest.raises(ConflictError, match="only round"):
        rounds.remove(cup.host, cup.round(1))
    rounds.change(cup.host, cup.round(1), WINDOW)
    assert (Race.objects.count(), cup.round(1).phase) == (0, "open")


def test_changing_a_stage_counts_its_points_again():
    cup = Cup(stage(WINDOW, WINDOW, WINDOW), stage(), names="AB")
    cup.play(1, A=1, B=2)
    cup.play(2, A=1, B=2)
    with pytest.raises(plans.PlanError, match=r"Round 3: .* nobody"):
        rounds.change_stage(cup.host, cup.tournament, 1, best=1, advance=0, halves=False)
    rounds.change_stage(cup.host, cup.tournament, 1, best=1, advance=1, halves=False)
    assert cup.table() == [(1, "A", 1, 100), (2, "B", 1, 50)]
    cup.play(3)
    with pytest.raises(ConflictError, match="cut stands"):
        rounds.change_stage(cup.host, cup.tournament, 1, best=1, advance=2, halves=False)


def test_an_unplayed_tournament_is_deleted_whole_and_a_played_one_only_cancelled():
    cup = Cup(stage(WINDOW, at(LIVE, 0.1)))
    hosting.delete(cup.host, cup.tournament)
    assert not any(model.objects.exists() for model in (Tournament, Challenge, Race))

    cup = Cup(stage(WINDOW, at(LIVE, 0.1)), names="E")
    attempt_by(cup.players["E"], cup.round(1).challenge, WIN[:9])
    with pytest.raises(ConflictError, match="only be cancelled"):
        hosting.delete(cup.host, cup.tournament)
    hosting.cancel(cup.host, cup.tournament)
    assert after(cup, hours=1) == ["final", "upcoming"]
    assert (cup.state.status, cup.table()) == ("cancelled", [(1, "E", 1, 100)])
    assert not Race.objects.exists()


def test_a_clubs_host_voids_a_result_with_a_reason_and_can_count_it_again(owner, in_club):
    cup = Cup(stage(WINDOW, WINDOW), names="AB", **in_club)
    game = cup.play(1, A=1, B=2)["A"]
    with pytest.raises(InvalidError, match="reason"):
        rounds.set_void(cup.host, cup.round(1), game.pk, " ")
    with pytest.raises(ForbiddenError):
        rounds.set_void(cup.players["B"], cup.round(1), game.pk, "I lost")
    rounds.set_void(cup.host, cup.round(1), game.pk, "Her brother played")
    assert cup.table() == [(1, "B", 1, 100), (2, "A", 1, 0)]
    rounds.set_void(cup.host, cup.round(1), game.pk, None)
    assert cup.table() == [(1, "A", 1, 100), (2, "B", 1, 50)]
    assert not cup.host.logentry_set.exists()
    with pytest.raises(NotFoundError):
        club_challenges.delete(owner, game.challenge.slug)


def test_a_tournament_that_fails_holds_up_neither_the_others_nor_the_dailies(monkeypatch):
    first = Cup(stage(at(WINDOW, 1, 3)), names="A")
    cups = [first, Cup(stage(at(WINDOW, 1, 3)), names="B", host=first.host)]
    advance, tried = lifecycle.advance, []

    def fail_first(tournament):
        tried.append(tournament.pk)
        return advance(tournament) if len(tried) > 1 else 1 / 0

    monkeypatch.setattr(lifecycle, "advance", fail_first)
    let_pass(hours=1)
    with pytest.RaisesGroup(ZeroDivisionError, flatten_subgroups=True):
        scheduler.tick()

    phases = {cup.pk: cup.round(1).phase.value for cup in cups}
    assert [phases[key] for key in tried] == ["upcoming", "open"]
    assert queue.waiting_in(queue.ANALYSIS)
