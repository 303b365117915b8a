"""Races for a fixed list of players."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.jobs import scheduler
from games.lib.errors import ConflictError, ForbiddenError
from games.models import Race
from games.players.guests import create_guest
from games.races import invitational, lobby
from games.races.state import RaceState
from tests.support.data import WIN, let_pass, play, stock_up


@pytest.fixture
def race(ada, bob):
    stock_up()
    return invitational.create(Race(game="maze"), [ada.pk, bob.pk])


def look(race, *present):
    return RaceState.refresh(Race.objects.get(pk=race.pk), [player.pk for player in present])


def start(race, *present):
    invitational.start(race)
    let_pass(seconds=5)
    return look(race, *present)


def test_nobody_else_joins_and_it_waits_though_all_have_come(race, ada, bob, cat):
    with pytest.raises(ForbiddenError):
        lobby.enter(cat, race)
    assert look(race, ada, bob).stage == "lobby"
    invitational.set_players(race, [bob.pk, cat.pk])
    assert start(race).players == [bob, cat]


def test_it_starts_at_its_time_with_no_page_open(race, ada, bob):
    invitational.change(race, due_at=timezone.now() + timedelta(minutes=10))
    for seconds, stage in ((594, "lobby"), (1, "countdown"), (5, "running")):
        let_pass(seconds=seconds)
        scheduler.tick()
        assert Race.objects.get().stage == stage


@pytest.mark.parametrize(("comes_late", "stage"), [(False, "over"), (True, "running")])
def test_those_who_came_wait_only_a_minute_for_one_who_does_not(race, ada, bob, comes_late, stage):
    play(start(race, ada).race.challenge.attempts.get(player=ada), WIN)
    assert look(race, *[bob] * comes_late).stage == "running"
    let_pass(seconds=60)
    scheduler.tick()
    assert Race.objects.get().stage == stage


def test_ending_it_expires_the_games_with_their_progress(race, ada, bob):
    hers = play(start(race, ada, bob).race.challenge.attempts.get(player=ada), WIN[:30])
    progress = hers.progress
    assert invitational.end(race).stage == invitational.end(race).stage == "over"
    hers.refresh_from_db()
    assert (hers.status, hers.progress) == ("expired", progress)


def test_it_takes_256_players_with_the_queries_of_two(race, django_assert_max_num_queries):
    crowd = [create_guest(f"Player {number}").pk for number in range(257)]
    with pytest.raises(ConflictError, match="256"):
        invitational.set_players(race, crowd)
    invitational.set_players(race, crowd[:256])
    invitational.start(race)
    let_pass(seconds=5)
    with django_assert_max_num_queries(40):
        state = look(race)
    assert len(state.attempts) == 256
