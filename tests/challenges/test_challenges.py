from datetime import date, timedelta
from hashlib import sha256

import pytest
from django.core.exceptions import ValidationError

from games.challenges.challenges import save_challenge
from games.challenges.deals import seed_warnings
from games.models import Challenge
from games.play import attempts
from tests.support.data import attempt_by, make_account, make_challenge, make_dailies

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/London", date(2027, 3, 28), 23),
        ("Europe/London", date(2027, 10, 31), 25),
        ("America/Havana", date(2026, 3, 8), 23),  # Its clocks skip midnight itself.
    ],
)
def test_dailies_meet_exactly_when_the_clocks_change(settings, zone, day, hours):
    settings.TIME_ZONE = zone
    before, daily = (make_dailies(each)[0] for each in (day - timedelta(days=1), day))
    assert daily.opens_at == before.closes_at
    assert daily.closes_at - daily.opens_at == timedelta(hours=hours)


def test_a_daily_commits_to_128_random_bits():
    daily = make_dailies()[0]
    assert len(bytes.fromhex(daily.seed)) == len(bytes.fromhex(daily.nonce)) == 16
    text = f"{daily.nonce}:{daily.game}:{daily.seed}:{' '.join(daily.rules.deal(daily.seed))}"
    assert daily.commitment == sha256(text.encode()).hexdigest()
    assert seed_warnings(daily) == []


def test_a_dailys_slug_cannot_be_taken_in_advance():
    with pytest.raises(ValidationError, match="daily's slug"):
        make_challenge("maze-2040-01-01")


def test_the_deal_cannot_change_once_someone_has_started():
    cup = make_challenge()
    attempt_by("Ada", cup)
    cup.deal_from("2")
    with pytest.raises(ValidationError, match="cannot change"):
        cup.save()
    assert Challenge.objects.get().seed == "1"


def test_a_new_deal_is_one_that_nobody_has_seen():
    cup, ada = make_challenge(), make_account()
    attempts.give_up(ada, cup)
    cup.deal_from("2")
    save_challenge(cup)
    assert attempts.start(ada, cup).ranked


def test_moving_the_close_moves_the_deadline_of_attempts_under_way():
    cup = make_challenge()
    attempt = attempt_by("Ada", cup)
    cup.closes_at += timedelta(days=1)
    save_challenge(cup)
    attempt.refresh_from_db()
    assert attempt.deadline == cup.closes_at + timedelta(minutes=30)


@pytest.mark.parametrize(
    "seed",
    [
        "42",
        "maze-2027-03-01",
        "a" * 64,
        "abcdefghijklmnopqrstuvwxyz",
        "Рождественский турнир клуба",
    ],
)
def test_a_guessable_seed_draws_a_warning(seed):
    (warning,) = seed_warnings(make_challenge(seed=seed))
    assert "guessable" in warning


def test_a_reused_seed_draws_a_warning():
    seed = "8f80622ec0d6966af1906b25fd5a7514"
    attempts.start_practice(make_account(), "maze", seed=seed)
    assert seed_warnings(make_challenge(seed=seed)) == [
        "This seed was used before, in a practice game."
    ]
    assert seed_warnings(make_challenge("again", seed=seed)) == [
        "This seed was used before, by the challenge cup."
    ]
