import pytest
from django.core.management import call_command

from games.accounts.merging import merge_guest
from games.engine import IllegalActionError
from games.lib.errors import ForbiddenError
from games.play import access, attempts
from games.players.guests import create_guest
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_close,
    make_account,
    make_challenge,
    play,
    rule,
)

pytestmark = pytest.mark.django_db
LONGER = [WIN[0], "undo", *WIN]


def board():
    call_command("verify_results", verbosity=0)
    rows = api_client().get("/api/v1/challenges/cup/leaderboard").json()["items"]
    return sorted((row["rank"], row["player"]["name"], row["moves"]) for row in rows)


def test_the_page_and_the_api_state_the_options(client):
    options = ["accounts_only", "unlisted", "no_undo", "no_hint", "golf"]
    make_challenge(**dict.fromkeys(options, True))
    page = client.get("/challenges/cup/").text
    assert all(
        each in page for each in ("Accounts only", "Unlisted", "Undo off", "Hint off", "Golf")
    )
    assert client.get("/api/v1/challenges/cup").json()["options"] == options


def test_accounts_only_keeps_guests_from_the_cards(client):
    cup = make_challenge(accounts_only=True)
    for way in (attempts.start, attempts.give_up):
        with pytest.raises(ForbiddenError):
            way(create_guest(), cup)
    assert "Sign up to play" in client.get("/challenges/cup/").text
    assert client.post("/challenges/cup/join/").status_code == 403
    assert attempts.start(make_account(), cup).ranked


def test_an_unlisted_challenge_is_found_by_its_link_alone(client):
    cup = make_challenge("hush-hush", unlisted=True)
    ada, playing = attempt_by("Ada", cup, WIN).player, attempt_by("Bob", cup)
    for path in (
        "/",
        "/challenges/",
        "/live/",
        "/tv/",
        f"/players/{ada.pk}/",
        "/api/v1/challenges",
        "/api/v1/live",
    ):
        text = client.get(path).text
        assert ("hush-hush" in text, playing.pk in text) == (False, False), path
    assert "Ada" in client.get("/challenges/hush-hush/").text


def test_undo_and_hint_are_off_in_the_ranked_game_only():
    ranked = attempt_by("Ada", make_challenge(no_undo=True, no_hint=True), WIN[:2])
    told = api_client(ranked.player).get(f"/api/v1/attempts/{ranked.pk}").json()
    assert (told["no_undo"], told["no_hint"], told["state"]["can_undo"]) == (True, True, False)
    with pytest.raises(IllegalActionError, match="Undo is off"):
        play(ranked, ["undo"])
    play(ranked, ["resign"])
    assert attempt_by(ranked.player, ranked.challenge, [WIN[0], "undo"]).seq == 2


def test_in_golf_the_best_of_any_number_counts_and_time_does_not():
    cup, ada = make_challenge(golf=True), create_guest("Ada")
    attempt_by(ada, cup, ["resign"])
    assert board() == [(1, "Ada", 0)]
    attempt_by(ada, cup, LONGER)
    attempt_by("Bob", cup, WIN, 1000)
    assert board() == [(1, "Bob", 59), (2, "Ada", 61)]
    best = attempt_by(ada, cup, WIN, 500_000)
    attempt_by(ada, cup, LONGER)
    assert board() == [(1, "Ada", 59), (1, "Bob", 59)]

    rule(best, "void")
    assert board() == [(1, "Bob", 59), (2, "Ada", 61)]
    assert api_client().get("/api/v1/challenges/cup/leaderboard?by=time").status_code == 400
    page = browser_client(ada).get("/challenges/cup/")
    assert [table["by"] for table in page.context["tables"]] == ["moves"]
    assert page.context["participation"].next_is_ranked
    let_close()
    assert not attempts.start(ada, cup).ranked


def test_in_golf_nobody_watches_another_and_then_plays_ranked():
    cup = make_challenge(golf=True)
    ada, bobs = attempt_by("Ada", cup, WIN).player, attempt_by("Bob", cup, WIN[:5])
    assert not access.view_attempt(ada, bobs.pk).shows_cards
    attempts.give_up(ada, cup)
    assert access.view_attempt(ada, bobs.pk).shows_cards
    assert not attempts.start(ada, cup).ranked
    assert board() == [(1, "Ada", 59)]


def test_giving_up_a_golf_game_that_was_going_better_leaves_the_earlier_result():
    cup = make_challenge(golf=True)
    ada = attempt_by("Ada", cup, ["resign"]).player
    attempt_by(ada, cup, WIN[:40])
    attempts.give_up(ada, cup)
    assert board() == [(1, "Ada", 0)]


def test_a_golf_win_outlasts_watching_afterwards_and_signing_in():
    cup, ada = make_challenge(golf=True), make_account()
    guest = attempt_by("Phone", cup, ["resign"]).player
    attempt_by(ada, cup, WIN)
    attempts.give_up(ada, cup)
    merge_guest(guest, ada)
    assert board() == [(1, "Ada", 59)]


def test_signing_in_pools_golf_attempts_unless_one_side_has_watched():
    cup, ada = make_challenge(golf=True), make_account()
    attempt_by(ada, cup, LONGER)
    merge_guest(attempt_by("Phone", cup, WIN).player, ada)
    assert board() == [(1, "Ada", 59)]
    watcher = create_guest()
    attempts.give_up(watcher, cup)
    merge_guest(watcher, ada)
    assert not attempts.start(ada, cup).ranked
