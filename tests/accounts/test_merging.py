import pytest

from games.accounts.merging import merge_guest
from games.fair_play.verification import attempt_faults
from games.models import Attempt
from games.play import attempts
from games.players.guests import create_guest
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_become_final,
    make_account,
    make_challenge,
)


@pytest.fixture
def cup(db):
    return make_challenge()


@pytest.fixture
def guest(db):
    return create_guest("Guest")


@pytest.fixture
def ada(db):
    return make_account()


def board():
    return api_client().get("/api/v1/challenges/cup/leaderboard").json()["items"]


def test_the_account_takes_over_the_guests_games(cup, guest, ada):
    ranked = attempt_by(guest, cup, WIN[:3])
    practice = attempts.start_practice(guest, "rush-hour")
    assert merge_guest(guest, ada) == []
    assert set(ada.attempts.all()) == {ranked, practice}
    assert attempts.start(ada, cup) == ranked


@pytest.mark.parametrize("guest_is_first", [True, False])
@pytest.mark.parametrize("later_actions", [WIN, [WIN[0], "undo"]], ids=["won", "under way"])
def test_whoever_saw_the_cards_first_keeps_the_rank(cup, guest, ada, guest_is_first, later_actions):
    first, second = (guest, ada) if guest_is_first else (ada, guest)
    kept = attempt_by(first, cup, ["resign"])
    later = attempt_by(second, cup, later_actions)

    assert merge_guest(guest, ada, may_unrank=[later.pk]) == [cup]
    assert [(row["attempt"], row["player"]["name"]) for row in board()] == [(kept.pk, "Ada")]
    assert [attempt_faults(each) for each in ada.attempts.all()] == [[], []]
    assert not attempts.start(ada, cup).ranked


@pytest.mark.parametrize("guest_watched", [True, False])
def test_watching_first_costs_the_rank_too(cup, guest, ada, guest_watched):
    watcher, player = (guest, ada) if guest_watched else (ada, guest)
    attempts.give_up(watcher, cup)
    merge_guest(guest, ada, may_unrank=[attempt_by(player, cup, WIN).pk])
    assert board() == []


def test_watching_afterwards_costs_nothing(cup, guest, ada):
    attempt_by(ada, cup, WIN)
    attempts.give_up(guest, cup)
    assert merge_guest(guest, ada) == []
    assert len(board()) == 1


def test_a_guest_who_gave_up_gains_no_attempt_by_signing_in(cup, guest, ada):
    attempts.give_up(guest, cup)
    merge_guest(guest, ada)
    assert not attempts.start(ada, cup).ranked


def test_a_final_board_never_changes(cup, guest, ada):
    stays = attempt_by(guest, cup, ["resign"])
    attempt_by(ada, cup, WIN)
    let_become_final()
    before = board()
    merge_guest(guest, ada)
    assert board() == before
    assert stays.pk in browser_client(ada).get("/account/").text


def test_a_merged_guest_is_spent(cup, guest, ada):
    api = api_client(guest)
    attempt_by(guest, cup)
    merge_guest(guest, ada)
    merge_guest(guest, make_account("Bob"))
    assert Attempt.objects.get().player == ada
    assert api.post("/api/v1/challenges/cup/attempts").status_code == 401


def test_a_final_win_goes_to_an_account_that_only_watched_afterwards(cup, guest, ada):
    won = attempt_by(guest, cup, WIN)
    attempts.give_up(ada, cup)
    let_become_final()
    merge_guest(guest, ada)
    assert ada.attempts.get(ranked=True) == won


def test_no_unranked_game_goes_on_beside_the_ranked_one(cup, guest, ada):
    ranked = attempt_by(ada, cup)
    attempt_by(guest, cup, ["resign"])
    attempt_by(guest, cup)
    merge_guest(guest, ada)
    assert ada.attempts.get(status="playing") == ranked
