"""Nothing of a club shows to others. tests/realtime/test_races.py does the same for sockets."""

import pytest
from django.test import Client

from games.clubs import clubs
from games.models import Attempt, Viewing
from games.players.guests import create_guest
from leaderboard import recompute
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_pass,
    make_account,
    make_challenge,
    make_race,
    play,
    stock_up,
)

OWN = [
    *("/clubs/{club}/", "/clubs/{club}/members/", "/clubs/{club}/races/list/", "/races/{race}/"),
    *("/challenges/{slug}/", "/challenges/{slug}/boards/", "/challenges/race-{race}/"),
    *("/watch/{won}/", "/replay/{won}/", "/review/{won}/", "/results/{won}/", "/ghost/{won}/"),
    *("/races/{race}/screen/", "/tv/races/{race}/"),
    *("/watch/{raced}/", "/challenges/cup/?club={club}", "/standings/?club={club}"),
    *("/ratings/?club={club}", "/api/v1/races/{race}/ratings"),
    *("/api/v1/races/{race}", "/api/v1/races?club={club}", "/api/v1/challenges?club={club}"),
    *("/api/v1/challenges/{slug}", "/api/v1/challenges/{slug}/leaderboard"),
    *("/api/v1/attempts/{won}", "/api/v1/attempts/{won}/replay", "/api/v1/attempts/{won}/par"),
    *("/api/v1/attempts/{raced}/review", "/api/v1/challenges/cup/leaderboard?club={club}"),
    *("/api/v1/standings?game=maze&club={club}", "/api/v1/ratings?game=maze&club={club}"),
    *("/api/v1/clubs/{club}", "/api/v1/clubs/{club}/members", "/clubs/{club}/schedule/"),
]
ACTIONS = [
    *("/challenges/{slug}/join/", "/races/{race}/join/", "/watch/{won}/give-up/"),
    *("/clubs/{club}/invitation/", "/clubs/{club}/races/", "/clubs/{club}/close/"),
    *("/api/v1/challenges/{slug}/attempts", "/api/v1/challenges/{slug}/give-up"),
    *("/api/v1/races/{race}/join", "/api/v1/races/{race}/rematch", "/races/{race}/terms/"),
    *("/api/v1/clubs/{club}/invitation", "/api/v1/clubs/{club}/challenges/{slug}/close"),
    "/clubs/{club}/challenges/{slug}/",
]
SHARED = [
    *("/", "/challenges/", "/live/", "/tv/", "/tv/next/?showing={live}", "/races/", "/clubs/"),
    *("/players/{player}/", "/standings/?game=maze", "/ratings/?game=maze", "/account/"),
    *("/races/ghost/maze/", "/api/v1/challenges", "/api/v1/live", "/api/v1/races"),
    *("/api/v1/clubs", "/api/v1/ratings/{player}?game=maze", "/admin/games/challenge/"),
    *("/admin/games/attempt/", "/admin/games/viewing/", "/admin/games/challenge/{key}/par/"),
]


@pytest.fixture
def things(owner, admit):
    """A club with a final challenge, a race that is over, and a game that is being played."""
    ben, olga = admit("Ben"), owner.player
    stock_up()
    past = clubs.create_club_challenge(ben, "maze", "Secret Santa", 1)
    won = attempt_by(olga, past, WIN)
    attempt_by(ben.player, past, ["resign"])
    race, games = make_race(olga, ben.player, club=owner.club)
    play(games[0], WIN)
    let_pass(hours=2)
    recompute.catch_up()
    make_challenge(seed="2")
    live = attempt_by(olga, clubs.create_club_challenge(ben, "maze", "Secret Santa", 1))
    Viewing.objects.create(attempt=live, viewer=ben.player)
    named = {"club": owner.club, "race": race, "won": won, "raced": games[0], "live": live}
    return {"slug": past.slug, **{name: each.pk for name, each in named.items()}}


@pytest.fixture(params=["a stranger", "another club's member", "a former member", "an admin"])
def outsider(request, things, owner):
    if request.param == "a stranger":
        return Client()
    if request.param == "an admin":
        return browser_client(make_account(is_staff=True, is_superuser=True))
    if request.param == "a former member":
        ben = owner.club.memberships.get(player__username="Ben")
        clubs.leave(ben)
        return browser_client(ben.player)
    return browser_client(clubs.create_club(create_guest(), "Others").player)


def test_a_member_reaches_all_of_it(things, owner):
    client = browser_client(owner.player)
    statuses = {path: client.get(path.format(**things)).status_code for path in OWN}
    assert {path: status for path, status in statuses.items() if status not in (200, 202)} == {}
    assert things["live"] in api_client(owner.player).get("/api/v1/live").text


def test_to_an_outsider_each_address_answers_as_if_there_were_nothing(things, outsider):
    unknown = {name: "0" * len(value) for name, value in things.items()}
    for method, paths in ((outsider.get, OWN), (outsider.post, ACTIONS)):
        for path in paths:
            real, none = (method(path.format(**values)) for values in (things, unknown))
            assert real.status_code in (401, 404), path
            assert (real.status_code, real.content) == (none.status_code, none.content), path


def test_no_list_or_profile_mentions_it(things, outsider, owner):
    key = Attempt.objects.get(pk=things["won"]).challenge_id
    secrets = [*things.values(), "Hidden Ones", "Secret Santa"]
    for path in SHARED:
        address = path.format(player=owner.player_id, key=key, **things)
        text = outsider.get(address, follow=True).text
        assert [each for each in secrets if each in text and each not in address] == [], path
    assert outsider.get("/tv/next/", {"showing": things["live"]}).json() == {"attempt": None}
    assert outsider.get("/api/v1/ratings?game=maze").json()["items"] == []
    profile = outsider.get(f"/players/{owner.player_id}/").context
    assert profile["totals"] == []


def test_a_bad_token_still_reads_the_sites_challenges(things):
    client = Client(headers={"Authorization": "Bearer nonsense"})
    assert client.get("/api/v1/challenges/cup").status_code == 200
    assert [each["slug"] for each in client.get("/api/v1/challenges").json()["items"]] == ["cup"]
