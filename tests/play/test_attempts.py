from datetime import timedelta

import pytest

from games.engine import Command, parse_action
from games.fair_play.verification import attempt_faults
from games.jobs import scheduler
from games.lib.errors import RefusalError
from games.models import Attempt, Summary
from games.play import action_log, attempts
from games.play.live import live_games
from tests.support.data import (
    WIN,
    attempt_by,
    let_become_final,
    let_close,
    let_pass,
    make_account,
    make_challenge,
    play,
)
from tests.support.positions import moves_of


@pytest.fixture
def ada(db):
    return make_account()


@pytest.fixture
def cup(db):
    return make_challenge()


def test_only_the_first_attempt_is_ranked_and_it_resumes_until_it_ends(ada, cup):
    first = attempt_by(ada, cup, WIN[:2])
    assert first.ranked
    assert attempts.start(ada, cup) == first
    play(first, ["resign"])
    second = attempts.start(ada, cup)
    assert (second.ranked, second.seq, second.board) == (False, 0, cup.deal)
    assert attempts.start(ada, cup) == second


def test_nobody_starts_or_gives_up_before_the_opening(ada):
    later = make_challenge(opens_in=timedelta(minutes=1))
    for operation in (attempts.start, attempts.give_up):
        with pytest.raises(RefusalError, match="not opened"):
            operation(ada, later)
    assert not later.sightings.exists()


def test_after_the_close_an_attempt_is_unranked(ada, cup):
    let_close()
    late = attempts.start(ada, cup)
    assert (late.ranked, late.deadline) == (False, cup.final_at)


def test_once_final_attempts_expire_with_their_progress_and_the_deal_can_be_played(ada, cup):
    attempt = attempt_by(ada, cup, WIN[:20])
    progress = attempt.progress
    let_close()
    scheduler.tick()
    assert Attempt.objects.get().is_playing

    let_pass(hours=5)
    scheduler.tick()
    attempt.refresh_from_db()
    assert (attempt.status, attempt.seq, attempt.progress) == ("expired", 20, progress)
    assert attempt.time_ms == attempt.elapsed_ms(attempt.deadline)
    assert attempt_faults(attempt) == []

    again = attempts.start(ada, cup)
    scheduler.tick()
    again.refresh_from_db()
    assert (again.ranked, again.deadline, again.is_playing) == (False, None, True)


def test_giving_up_before_starting_leaves_only_unranked_attempts(ada, cup):
    attempts.give_up(ada, cup)
    assert not attempts.start(ada, cup).ranked


def test_giving_up_midway_unranks_the_attempt_and_keeps_its_log_sound(ada, cup):
    attempt = attempt_by(ada, cup, [WIN[0], "undo"])
    attempts.give_up(ada, cup)
    attempt.refresh_from_db()
    assert (attempt.ranked, attempt.status, attempt.moves) == (False, "resigned", 2)
    assert attempt_faults(attempt) == []


def test_giving_up_cannot_erase_a_result(ada, cup):
    attempt_by(ada, cup, ["resign"])
    attempts.give_up(ada, cup)
    assert Attempt.objects.get().ranked


@pytest.mark.parametrize("wait", [lambda: None, let_close], ids=["open", "closed"])
def test_practice_refuses_the_seed_of_a_running_challenge(ada, wait):
    make_challenge(seed="caf\u00e9")
    wait()
    with pytest.raises(RefusalError, match="still running"):
        attempts.start_practice(ada, "maze", seed=" cafe\u0301 ")
    let_become_final()
    assert attempts.start_practice(ada, "maze", seed="caf\u00e9").is_playing


def test_practice_does_not_betray_the_seed_of_a_challenge_to_come(ada):
    later = make_challenge(opens_in=timedelta(hours=1))
    assert attempts.start_practice(ada, "maze", seed="1").deal == later.deal


def test_the_live_list_drops_idle_private_and_ended_games(ada, cup):
    idle = attempt_by("Idle", cup)
    let_pass(minutes=5)
    playing = attempt_by(ada, cup)
    attempt_by("Done", cup, ["resign"])
    attempts.start_practice(ada, "maze", private=True)
    assert live_games().page(None, 10).items == [playing]
    play(idle, WIN[:1])
    assert live_games().page(None, 10).items == [playing, idle]


def test_one_overtaken_step_does_not_hold_up_its_batch(cup):
    field = [attempt_by(name, cup) for name in "ABCDE"]
    move = parse_action(WIN[0])
    summary = Summary.of(field[0].opening_position().apply(move), 5)
    play(field[3], [Command.RESIGN])
    stored = action_log.store([action_log.Step(each.pk, move, summary) for each in field])
    assert stored == [True, True, True, False, True]
    assert [str(each.log.get()) for each in field] == [WIN[0]] * 3 + ["resign", WIN[0]]


def test_the_clock_never_runs_backwards(ada, cup):
    attempt = attempt_by(ada, cup, WIN[:1], time_ms=5000)
    assert attempt.clock(attempt.started_at - timedelta(hours=1)) == 5000


def test_a_final_challenge_is_no_way_to_see_a_running_one_of_the_same_seed(db):
    old = make_challenge("old")
    let_become_final()
    make_challenge("new")
    with pytest.raises(RefusalError, match="still running"):
        attempt_by("Eve", old)


def test_of_two_steps_with_one_seq_in_one_batch_only_the_first_is_stored(db):
    attempt = attempt_by("Ada", make_challenge("twins"))
    start = attempt.opening_position()
    steps = [
        action_log.Step(attempt.pk, action, Summary.of(start.replay(line), 0))
        for line in map(moves_of, ([WIN[0]], ["7D>17"], WIN[:2]))
        for action in line[-1:]
    ]
    assert action_log.store(steps) == [True, False, True]
    assert [each.action for each in attempt.log.order_by("seq")] == WIN[:2]
