"""The routes, who may call them, and the plans that they refuse."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Tournament
from games.players.guests import create_guest
from tests.support.data import api_client, let_pass, stock_up
from tests.support.tournaments import LIVE, WINDOW, Cup, stage

MAZE = {"game": "maze", "by": "moves"}


def send(client, method, path, **body):
    return getattr(client, method)(f"/api/v1{path}", body, content_type="application/json")


def hours(count):
    return (timezone.now() + timedelta(hours=count)).isoformat()


def test_a_tournament_from_its_plan_to_its_cut(organiser):
    stock_up(2)
    host, ann = api_client(organiser), api_client(create_guest("Ann"))
    stages = [{"advance": 1, "rounds": [MAZE, MAZE]}, {"rounds": [{**MAZE, "live": True}]}]
    made = send(host, "post", "/tournaments", title="Cup", stages=stages).json()
    path = f"/tournaments/{made['id']}"

    def rounds(tournament):
        found = (each for stage in tournament["stages"] for each in stage["rounds"])
        return [(each["number"], each["status"], bool(each["challenge"])) for each in found]

    assert made["status"] == "running"
    assert rounds(made) == [(1, "open", True), (2, "upcoming", False), (3, "upcoming", False)]
    assert send(ann, "get", "/tournaments").json()["items"] == [made]
    assert send(ann, "post", f"{path}/join").json() == made
    assert send(ann, "get", f"{path}/table").json()["me"]["rounds"] == [None] * 3
    assert send(host, "post", f"{path}/rounds/2/end").json()["code"] == "not_open"
    assert send(host, "post", f"{path}/rounds/9/end").status_code == 404
    assert rounds(send(host, "post", f"{path}/rounds/1/end").json())[1] == (2, "open", True)
    assert send(host, "patch", path, notice="Bring\ncake").json()["notice"] == "Bring cake"
    send(ann, "post", f"{path}/leave")
    assert send(ann, "get", f"{path}/table").json() == {"items": [], "next": None, "me": None}
    over = send(host, "post", f"{path}/rounds/2/end").json()
    assert (over["status"], rounds(over)[2]) == ("over", (3, "cancelled", False))


def test_the_host_can_start_a_live_round_through_its_race(db):
    cup = Cup(stage(LIVE))
    path = f"/races/{cup.round(1).race_id}"
    assert send(api_client(cup.players["A"]), "post", f"{path}/start").status_code == 403
    assert send(api_client(cup.host), "post", f"{path}/start").json()["status"] == "countdown"
    let_pass(seconds=5)
    assert send(api_client(), "get", path).status_code == 200


HOSTS = [
    *(("post", "/rounds/1/end", {}), ("post", "/rounds/2/start", {}), ("post", "/cancel", {})),
    *(("put", "/rounds/2", MAZE), ("delete", "/rounds/2", {}), ("delete", "/entrants/1", {})),
    *(("patch", "", {"notice": "Hi"}), ("delete", "", {})),
]


def test_members_cannot_host_and_outsiders_find_nothing(in_club, organiser):
    cup = Cup(stage(WINDOW, LIVE), names="A", **in_club)
    member, outsider = api_client(cup.players["A"]), api_client(organiser)
    path, revision = f"/tournaments/{cup.pk}", cup.tournament.revision
    for method, rest, body in HOSTS:
        assert send(member, method, path + rest, **body).status_code == 403, rest
    for method, rest, body in [
        *HOSTS,
        ("get", "", {}),
        ("get", "/table", {}),
        ("post", "/join", {}),
    ]:
        assert send(outsider, method, path + rest, **body).status_code == 404, rest
    assert cup.tournament.revision == revision

    club, plan = in_club["club"].pk, {"title": "Mine", "stages": [{"rounds": [MAZE]}]}
    assert send(member, "post", "/tournaments", **plan).status_code == 403
    assert send(member, "post", "/tournaments", club=club, **plan).status_code == 403
    assert send(outsider, "post", "/tournaments", club=club, **plan).status_code == 404
    assert send(outsider, "get", f"/tournaments?club={club}").status_code == 404
    assert send(member, "get", "/tournaments").json()["items"] == []
    assert len(send(member, "get", f"/tournaments?club={club}").json()["items"]) == 1


@pytest.mark.parametrize(
    ("second", "terms", "message"),
    [
        ({"opens_at": 30, "closes_at": 29}, {}, "Round 2: It must close after it opens."),
        ({"closes_at": -1}, {}, "Round 2: Its closing time has passed."),
        ({"closes_at": 2}, {}, "Round 2: It would close before"),
        ({"live": True, "closes_at": 50}, {}, "Round 2: A live round has a time limit"),
        ({"live": True, "time_limit": 0}, {}, "Round 2: Its time limit"),
        ({"time_limit": 600}, {}, "Round 2: Only a live round"),
        ({"game": "poker"}, {}, "Round 2: There is no such game."),
        ({"by": "luck"}, {}, "Round 2: Its board"),
        ({}, {"advance": 0}, "Round 2: The cut after it would let nobody through."),
        ({}, {"advance": 300}, "Round 3: A live round takes at most 256"),
        ({}, {"best": 3}, "Round 2: Its stage can count from 1 to 2"),
        ({}, {"rounds": []}, "Stage 1 has no rounds."),
    ],
)
def test_an_impossible_plan_is_refused_with_its_round_named(organiser, second, terms, message):
    second = {name: hours(x) if name.endswith("_at") else x for name, x in second.items()}
    stages = [
        {"rounds": [{**MAZE, "closes_at": hours(24)}, {**MAZE, **second}], **terms},
        {"rounds": [{**MAZE, "live": True}]},
    ]
    answer = send(api_client(organiser), "post", "/tournaments", title="Cup", stages=stages)
    assert (answer.status_code, answer.json()["code"]) == (400, "impossible_plan")
    assert answer.json()["message"].startswith(message)
    assert not Tournament.objects.exists()
