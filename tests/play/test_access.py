"""The spectating rules, checked on the function and on every page and route that uses it."""

import pytest

from games.challenges.eligibility import record_sighting
from games.models import Sighting, Viewing
from games.play import attempts
from games.play.access import Visibility, view_attempt
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_become_final,
    let_close,
    make_account,
    make_challenge,
)


def previews(viewer, cup):
    record_sighting(viewer, cup, Sighting.How.PREVIEWED)


def finishes(viewer, cup):
    attempt_by(viewer, cup, ["resign"])


def plays_again(viewer, cup):
    finishes(viewer, cup)
    attempt_by(viewer, cup)


def finishes_another(viewer, cup):
    finishes(viewer, make_challenge("other", seed="2"))


CASES = {
    "has not started": (False, lambda *_: None, Visibility.SCORE),
    "is playing": (False, attempt_by, Visibility.SCORE),
    "finished another challenge": (False, finishes_another, Visibility.SCORE),
    "missed the close": (False, lambda *_: let_close(), Visibility.SCORE),
    "finished": (False, finishes, Visibility.CARDS),
    "is playing unranked": (False, plays_again, Visibility.CARDS),
    "gave up": (False, attempts.give_up, Visibility.CARDS),
    "waited until final": (False, lambda *_: let_become_final(), Visibility.HISTORY),
    "staff who may yet play": (True, lambda *_: None, Visibility.SCORE),
    "staff who are playing": (True, attempt_by, Visibility.SCORE),
    "staff who previewed": (True, previews, Visibility.HISTORY),
}


@pytest.mark.parametrize("case", CASES)
def test_what_a_viewer_sees_of_another_players_attempt(db, case):
    is_staff, prepare, expected = CASES[case]
    cup = make_challenge()
    leader = attempt_by("Leader", cup, WIN[:5])
    viewer = make_account(is_staff=is_staff)
    prepare(viewer, cup)

    assert view_attempt(viewer, leader.pk).visibility is expected
    sees_cards = expected >= Visibility.CARDS
    api, browser = api_client(viewer), browser_client(viewer)
    board = api.get(f"/api/v1/attempts/{leader.pk}").json()["state"]["board"]
    assert board == (leader.board if sees_cards else None)
    assert (leader.board in api.get("/api/v1/live").text) <= sees_cards
    replay = api.get(f"/api/v1/attempts/{leader.pk}/replay")
    assert replay.status_code == (200 if expected is Visibility.HISTORY else 403)
    assert ("Give up and watch" in browser.get(f"/watch/{leader.pk}/").text) != sees_cards

    cup.refresh_from_db()
    recorded = Viewing.objects.filter(attempt=leader, viewer=viewer).count()
    assert recorded == (sees_cards and not cup.is_final)


def test_a_finished_games_cards_stay_hidden_too(db):
    leader = attempt_by("Leader", make_challenge(), WIN)
    assert view_attempt(None, leader.pk).visibility is Visibility.SCORE


def test_a_private_game_does_not_exist_for_anyone_else(db):
    ada = make_account()
    key = attempts.start_practice(ada, "maze", private=True).pk
    staff = browser_client(make_account("Boss", is_staff=True))
    for path in ("/api/v1/attempts/{}", "/api/v1/attempts/{}/replay", "/watch/{}/", "/play/{}/"):
        assert staff.get(path.format(key)).status_code == 404
        assert browser_client(ada).get(path.format(key)).status_code == 200


def test_no_page_or_route_gives_a_seed_or_nonce_before_it_is_final(db):
    cup = make_challenge(seed=None)
    boss = make_account(is_staff=True, is_superuser=True)
    key = attempt_by(boss, cup).pk
    paths = [
        *("/", "/challenges/", "/challenges/cup/", "/challenges/cup/boards/", "/live/"),
        *("/account/", f"/play/{key}/", f"/watch/{key}/"),
        *("/api/v1/challenges", "/api/v1/challenges/cup", "/api/v1/live"),
        *(f"/api/v1/attempts/{key}", f"/api/v1/attempts/{key}/replay"),
        *("/admin/games/challenge/", f"/admin/games/challenge/{cup.pk}/change/"),
        *("/admin/games/attempt/", f"/admin/games/attempt/{key}/change/"),
    ]
    browser = browser_client(boss)
    let_close()
    for path in paths:
        response = browser.get(path)
        assert response.status_code == 200, path
        assert cup.seed not in response.text, path
        assert cup.nonce not in response.text, path
    let_become_final()
    assert cup.seed in browser.get("/challenges/cup/").text
