import re

import pytest
from django.test import Client

from games.accounts.merging import merge_guest
from games.challenges import dailies
from games.clubs import clubs
from games.lib import limits
from games.models import Race
from games.play import attempts
from games.players.guests import create_guest
from games.players.models import Token
from games.races import lobby
from leaderboard import recompute
from leaderboard.boards import tallies
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_pass,
    make_account,
    make_challenge,
)
from tests.support.processes import ROOT

pytestmark = pytest.mark.django_db


def status_with(token):
    return Client(headers={"Authorization": f"Bearer {token}"}).get("/api/v1/clubs").status_code


def test_a_player_makes_a_token_sees_it_once_and_revokes_it():
    client = browser_client(make_account())
    secret = client.post("/account/tokens/", {"name": "My laptop"}).context["secret"]
    page = client.post("/account/tokens/", {"name": "My laptop"}).text  # A reload.
    assert (status_with(secret), secret in page, "My laptop" in page) == (200, False, True)

    path = f"/account/tokens/{Token.objects.get().pk}/revoke/"
    browser_client(create_guest()).post(path)
    assert status_with(secret) == 200
    client.post(path)
    assert status_with(secret) == 401


def test_past_the_limit_on_tokens_the_page_says_what_to_do(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "TOKENS_A_PLAYER", 1)
    client = browser_client(make_account())
    pages = [client.post("/account/tokens/", {"name": name}).text for name in "AB"]
    assert ["Revoke one first" in page for page in pages] == [False, True]


def test_an_account_becomes_a_bots_only_while_it_has_no_ranked_game():
    fresh, seasoned = make_account("Fresh"), make_account("Seasoned")
    attempt_by(seasoned, make_challenge())
    for player in (fresh, seasoned):
        browser_client(player).post("/account/bot/")
        player.refresh_from_db()
    assert (fresh.is_bot, seasoned.is_bot) == (True, False)


def test_bots_have_boards_of_their_own():
    cup, robot = make_challenge(), create_guest("Robot", is_bot=True)
    win = attempt_by(robot, cup, WIN, 100)
    attempt_by("Ada", cup, WIN, 90_000)
    for bots, name in ((False, "Ada"), (True, "Robot")):
        board = api_client(robot).get("/api/v1/challenges/cup/leaderboard", {"bots": bots}).json()
        (row,) = board["items"]
        assert (row["rank"], row["player"]["name"], "bot" in row["player"]) == (1, name, bots)
        assert board["me"] == (row if bots else None)
    assert (tallies.size(cup), tallies.faults(cup)) == (1, [])
    assert browser_client(robot).get(f"/results/{win.pk}/").context["moves_rank"] == 1


def test_a_bot_is_labelled_wherever_it_is_named():
    robot, daily = create_guest("Robot", is_bot=True), dailies.create("maze", dailies.today(), "1")
    win = attempt_by(robot, daily, WIN)
    attempt_by(create_guest(is_bot=True), daily, ["resign"])
    let_pass(days=2)
    recompute.catch_up()
    live = attempts.start_practice(robot, "maze")
    lobby.open_race(robot, Race(game="maze"))
    member = clubs.create_club(create_guest(), "Ours")
    clubs.join(robot, member.club.invitation)
    client = browser_client(member.player)
    for path in (
        *("/live/", "/tv/", "/races/", f"/challenges/{daily.slug}/?bots=1"),
        *(f"/players/{robot.pk}/", f"/watch/{live.pk}/", f"/clubs/{member.club_id}/members/"),
        *(f"/{page}/{win.pk}/" for page in ("replay", "review", "ghost")),
        *(f"/{page}/?game=maze&bots=1" for page in ("standings", "ratings")),
    ):
        after = re.findall(r"Robot(.{0,40})", client.get(path).text)
        assert after, path
        assert all("bot" in each for each in after), path


def test_no_template_names_a_player_without_the_label():
    for path in (ROOT / "templates").rglob("*.html"):
        assert not re.search(r"(player|user|set_by)\.(name|username)", path.read_text()), path


def test_no_result_crosses_from_a_bot_to_a_person_by_signing_in():
    robot, ada = create_guest(is_bot=True), make_account()
    final = attempt_by(robot, make_challenge("past"), WIN)
    let_pass(hours=2)
    running = attempt_by(robot, make_challenge("now"), WIN)
    merge_guest(robot, ada)
    for attempt in (final, running):
        attempt.refresh_from_db()
    assert (final.player, final.ranked, running.player, running.ranked) == (robot, True, ada, False)
    assert not attempts.start(ada, running.challenge).ranked
