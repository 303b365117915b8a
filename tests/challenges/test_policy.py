"""Each rule that exists both in Python and as a filter gives the same answers both ways."""

from dataclasses import asdict
from datetime import date, timedelta
from itertools import combinations, product

import pytest
from django.db import connection
from django.utils import timezone

from games.models import GRACE, Attempt, Challenge, Phase, phase_is, policy_is
from games.models.attempt import COUNTED, COUNTED_PEOPLE, COUNTED_PEOPLE_SQL
from games.play import attempts
from games.players.guests import create_guest
from games.players.models import Club
from tests.support.data import WIN, attempt_by, make_challenge, rule

TICK = timedelta(microseconds=1)


@pytest.fixture
def every_kind(db):
    club, start = Club.objects.create(name="Owls"), timezone.now()
    return Challenge.objects.bulk_create(
        Challenge(
            slug=f"kind-{number}",
            game="maze",
            opens_at=start,
            closes_at=start + timedelta(hours=1),
            day=date(2020, 1, 1) + timedelta(days=number) if is_daily else None,
            club=club if is_clubs else None,
            is_race=is_race,
            is_round=is_round,
            golf=golf,
            unlisted=unlisted,
        )
        for number, (is_daily, is_clubs, is_race, is_round, golf, unlisted) in enumerate(
            product([False, True], repeat=6)
        )
    )


@pytest.mark.parametrize(
    ("flags", "differences"),
    [
        ({"day": date(2020, 1, 1)}, {"lasts_its_day", "earns_points", "is_rated"}),
        ({"golf": True}, {"allows_retries", "rankings"}),
        ({"unlisted": True}, {"is_listed", "is_discoverable"}),
        ({"is_round": True}, {"has_tournament", "is_listed", "is_run_by_organisers"}),
        ({"club_id": "owls"}, {"is_public", "is_run_by_organisers"}),
        (
            {"is_race": True},
            {
                "grace",
                "has_race",
                "shows_live_cards",
                "ranks_no_shows_last",
                "is_listed",
                "is_run_by_organisers",
                "is_rated",
            },
        ),
        (
            {"is_race": True, "club_id": "owls"},
            {
                "grace",
                "has_race",
                "shows_live_cards",
                "ranks_no_shows_last",
                "is_listed",
                "is_run_by_organisers",
                "is_public",
            },
        ),
    ],
)
def test_how_each_kind_differs_from_an_ordinary_challenge(flags, differences):
    ordinary, policy = asdict(Challenge().policy), asdict(Challenge(**flags).policy)
    assert {name for name in policy if policy[name] != ordinary[name]} == differences


def test_a_filter_by_policy_finds_the_challenges_that_have_it(every_kind):
    answers = {answer for each in every_kind for answer in asdict(each.policy).items()}
    for question, answer in answers:
        expected = {each for each in every_kind if getattr(each.policy, question) == answer}
        assert set(Challenge.objects.with_policy(**{question: answer})) == expected, question


def test_a_practice_game_is_public_and_discoverable(db):
    practice = attempts.start_practice(create_guest(), "maze")
    assert Attempt.objects.filter(policy_is("challenge", is_public=True)).get() == practice
    assert Attempt.objects.discoverable_by(None).get() == practice


@pytest.mark.parametrize(
    ("since_opening", "usual", "of_a_race"),
    [
        (-TICK, Phase.UPCOMING, Phase.UPCOMING),
        (timedelta(0), Phase.OPEN, Phase.OPEN),
        (timedelta(hours=1) - TICK, Phase.OPEN, Phase.OPEN),
        (timedelta(hours=1), Phase.CLOSED, Phase.FINAL),
        (timedelta(hours=1) + GRACE - TICK, Phase.CLOSED, Phase.FINAL),
        (timedelta(hours=1) + GRACE, Phase.FINAL, Phase.FINAL),
    ],
)
def test_the_phase_at_each_boundary(every_kind, monkeypatch, since_opening, usual, of_a_race):
    monkeypatch.setattr(timezone, "now", lambda: every_kind[0].opens_at + since_opening)
    for challenge in every_kind:
        assert challenge.phase is (of_a_race if challenge.is_race else usual)
    for phases in (each for size in (1, 2, 3, 4) for each in combinations(Phase, size)):
        expected = {each for each in every_kind if each.phase in phases}
        assert set(Challenge.objects.filter(phase_is(*phases))) == expected


def test_which_attempts_are_on_the_boards(db):
    cup, annulled = make_challenge(), make_challenge("annulled", seed="2")
    won, resigned = attempt_by("Won", cup, WIN), attempt_by("Resigned", cup, ["resign"])
    bots = attempt_by(create_guest("Bot", is_bot=True), cup, WIN)
    in_annulled = attempt_by("Annulled", annulled, ["resign"])
    Challenge.objects.filter(pk=annulled.pk).update(annulled=True)
    attempt_by("Playing", cup)
    attempt_by(won.player, cup, ["resign"])
    rule(attempt_by("Void", cup, WIN), "void")

    everything, expected = Attempt.objects.all(), {won, resigned, bots}
    assert set(everything.on_the_boards()) == set(everything.on_the_boards(cup)) == expected
    assert {each for each in everything if each.is_on_the_boards} == expected
    assert not everything.on_the_boards(Challenge.objects.get(slug="annulled"))
    assert {each for each in everything if each.is_counted} == set(everything.filter(COUNTED))
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT id FROM games_attempt WHERE {COUNTED_PEOPLE_SQL}")
        found = {key for (key,) in cursor.fetchall()}
    assert found == {each.pk for each in everything.filter(COUNTED_PEOPLE)}
    assert found == {won.pk, resigned.pk, in_annulled.pk}
