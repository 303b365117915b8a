"""A step in the machine's clock neither shortens a game nor reopens a final challenge."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from games.fair_play.verification import attempt_faults
from games.jobs import scheduler
from games.lib import clock
from games.models import Attempt, Challenge, Phase
from games.play import attempts
from games.players.guests import create_guest
from tests.support.data import WIN, api_client, attempt_by, make_challenge


class Machine:
    """Its two clocks move only when told to."""

    def __init__(self):
        self.wall, self.seconds_up = timezone.now(), time.monotonic()

    def monotonic(self):
        return self.seconds_up

    def run(self, seconds):
        self.seconds_up += seconds
        self.step(seconds)

    def step(self, seconds):
        self.wall += timedelta(seconds=seconds)


@pytest.fixture
def machine(db, monkeypatch):
    fake = Machine()
    monkeypatch.setattr(timezone, "now", lambda: fake.wall)
    monkeypatch.setattr(clock, "time", fake)
    return fake


def seconds_on(attempt):
    return round(attempt.clock(timezone.now()) / 1000)


def test_a_games_clock_runs_on_through_a_step_back_and_a_reload(machine):
    cup = make_challenge()
    before = attempt_by("Before", cup)
    machine.run(23)
    machine.step(-120)
    after = attempt_by("After", cup)
    machine.run(23)
    assert [seconds_on(Attempt.objects.get(pk=each.pk)) for each in (before, after)] == [46, 23]


@pytest.mark.parametrize("steps_before_loading", [True, False])
def test_so_it_does_on_another_machine(machine, monkeypatch, steps_before_loading):
    attempt = attempt_by("Ada", make_challenge(), WIN[:1], time_ms=23_000)
    machine.run(23)
    monkeypatch.setattr(clock, "BOOT_ID", "another")
    machine.step(-120 * steps_before_loading)
    attempt.follow_this_machines_clock()
    machine.step(-120 * (not steps_before_loading))
    machine.run(23)
    assert seconds_on(attempt) == 46


@pytest.mark.parametrize("scheduler_runs_meanwhile", [True, False])
def test_a_challenge_that_has_been_final_never_opens_again(machine, scheduler_runs_meanwhile):
    cup = make_challenge()
    playing = attempt_by("Ada", cup, WIN[:3])
    machine.run(5)
    machine.step(86_400)
    if scheduler_runs_meanwhile:
        scheduler.tick()
    assert api_client().get("/api/v1/challenges/cup").json()["seed"] == "1"
    machine.step(-86_400)

    assert not Challenge.objects.get(slug="cup").takes_ranked
    scheduler.tick()
    assert not attempts.start(create_guest(), cup).ranked
    assert Challenge.objects.in_phase(Phase.FINAL).get() == cup
    assert not Challenge.objects.not_final().exists()
    playing.refresh_from_db()
    assert (playing.status, attempt_faults(playing)) == ("expired", [])
    assert make_challenge("next", seed="2").phase is Phase.OPEN


def test_a_copy_with_an_earlier_close_seals_nothing(db):
    copy = make_challenge()
    copy.closes_at -= timedelta(hours=10)
    assert copy.is_final
    scheduler.tick()
    assert Challenge.objects.get().phase is Phase.OPEN
