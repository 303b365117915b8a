"""A racer who makes no move is not the winner, is not rated, and comes after those who played."""

import pytest

from games.engine import GAMES
from games.fair_play import proofs
from games.fair_play.verification import attempt_faults, challenge_faults
from games.jobs import scheduler
from games.models import Attempt
from leaderboard import recompute
from leaderboard.models import Rating
from tests.support.data import WIN, api_client, let_pass, make_race, play

NO_PROGRESS = [WIN[0], "undo", "resign"]


def finish(*players_and_actions, game="maze"):
    race, attempts = make_race(*(player for player, _ in players_and_actions), game=game)
    for attempt, (_, actions) in zip(attempts, players_and_actions, strict=True):
        play(attempt, actions(attempt) if callable(actions) else actions)
    let_pass(minutes=16)
    scheduler.tick()
    recompute.catch_up()
    return race


def ranks(path, rows):
    answer = api_client().get(f"/api/v1/{path}").json()
    return [(each["player"]["name"], each["rank"]) for each in answer[rows]]


@pytest.mark.parametrize("leaves_by", [[], ["resign"]], ids=["closing the tab", "resigning"])
def test_a_no_show_follows_a_racer_with_the_same_progress(client, ada, bob, leaves_by):
    race = finish((ada, leaves_by), (bob, NO_PROGRESS))
    board = f"challenges/{race.challenge.slug}/leaderboard"
    expected = [("Bob", 1), ("Ada", 2)]
    assert ranks(f"races/{race.pk}", "racers") == expected
    assert ranks(f"{board}?by=time", "items") == ranks(f"{board}?by=moves", "items") == expected
    assert not Rating.objects.exists()

    assert [attempt_faults(each) for each in Attempt.objects.all()] == [[], []]
    assert list(challenge_faults(race.challenge)) == []
    proof, faults = proofs.check(
        client.get(f"/challenges/{race.challenge.slug}/proof.json").getvalue()
    )
    assert (proof.format, faults) == (2, [])


def test_two_who_moved_are_rated_without_the_no_show(ada, bob, cat):
    finish((ada, []), (bob, NO_PROGRESS), (cat, WIN))
    assert [each.player for each in Rating.objects.order_by("-mu")] == [cat, bob]


def test_if_nobody_moves_nobody_wins(ada, bob):
    race = finish((ada, []), (bob, ["resign"]))
    assert ranks(f"races/{race.pk}", "racers") == [("Ada", None), ("Bob", None)]


def test_a_redeal_alone_is_no_move(client, ada, bob):
    def one_move(attempt):
        return [str(next(GAMES["addiction"].legal_moves(attempt.dealt_board)))]

    race = finish((ada, ["redeal"]), (bob, one_move), game="addiction")
    assert ranks(f"races/{race.pk}", "racers") == [("Bob", 1), ("Ada", 2)]
    assert not Rating.objects.exists()
    assert [attempt_faults(each) for each in Attempt.objects.all()] == [[], []]
    proof = client.get(f"/challenges/{race.challenge.slug}/proof.json").getvalue()
    assert proofs.check(proof)[1] == []
