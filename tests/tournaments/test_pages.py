"""The pages of players and hosts, and the downloads."""

import csv
import io
import re
from datetime import timedelta
from html import unescape
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.jobs import scheduler
from games.models import Tournament
from games.players.guests import create_guest
from games.players.models import Player
from games.tournaments import hosting
from games.tournaments.state import TournamentState
from tests.support.data import browser_client, stock_up
from tests.support.tournaments import LIVE, WINDOW, Cup, stage

pytestmark = pytest.mark.usefixtures("db")

FORM = {
    **{"title": "Autumn Cup", "game": "maze", "by": "moves", "rounds": 3, "every": 7},
    **{"finalists": 4, "final_minutes": 10, "players": 20, "minutes": 4},
}


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def seen_by(player, path):
    return words((browser_client(player) if player else Client()).get(path))


def downloaded(player, path):
    content = browser_client(player).get(path).getvalue().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(content)))


def made(desk, **fields):
    stock_up()
    assert desk.post("/tournaments/new/", FORM | fields).status_code == 302
    return TournamentState.of(Tournament.objects.get())


def test_a_weekly_league_keeps_its_hour_in_the_hosts_zone_across_summer_time(desk):
    state = made(desk, kind="league", opens_at="2087-03-22T18:00", zone="Europe/Berlin", best=2)
    moments = [each.opens_at.astimezone(ZoneInfo("Europe/Berlin")) for each in state.rounds]
    assert [(each.day, each.hour) for each in moments] == [(22, 18), (29, 18), (5, 18)]
    assert (state.rounds[0].closes_at, state.stage.best) == (moments[1], 2)


def test_a_league_with_a_final_opens_at_once(desk):
    state = made(desk, kind="final", players="", every=1)
    assert [(each.live, each.time_limit) for each in state.rounds][2:] == [
        (False, None),
        (True, 600),
    ]
    assert (state.status, state.stage.advance) == ("running", 4)


def test_a_knockout_has_a_round_for_each_halving(desk):
    state = made(desk, kind="knockout", rounds="")
    assert [each.halves for each in state.stages] == [True, True, True, True, False]
    assert state.rounds[0].race.time_limit == 240


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"best": 4}, "more than there are rounds"),
        ({"opens_at": "2020-01-01T10:00"}, "That time has passed"),
        ({"opens_at": "9999-12-31T10:00"}, "Give a year"),
        (
            {"kind": "final", "opens_at": "2087-01-01T10:00", "final_at": "2087-01-22T10:10"},
            "10:30",
        ),
        ({"kind": "sheet"}, "required"),
    ],
)
def test_a_refused_form_says_why_and_keeps_what_was_typed(desk, fields, message):
    response = desk.post("/tournaments/new/", FORM | {"kind": "league", "zone": "../x"} | fields)
    assert message in words(response)
    assert 'value="Autumn Cup"' in response.text
    assert not Tournament.objects.exists()


def test_the_page_says_what_to_do_and_what_the_cut_asks():
    cup = Cup(stage(WINDOW, WINDOW, advance=2), stage(LIVE))
    path, players = f"/tournaments/{cup.pk}/", cup.players
    cup.play(1, A=1, B=2, C=3)
    hosting.post_notice(cup.host, cup.tournament, "<b>Bring cake</b>")
    assert "From the host: <b>Bring cake</b>" in seen_by(None, path)
    assert "Enter the tournament" in seen_by(None, path)
    inside, outside = seen_by(players["B"], path), seen_by(players["C"], path)
    assert "Round 2 Open now" in inside
    assert (
        "Your place 2 / 4 Points 67 As things stand, you make the cut. You are 33 points" in inside
    )
    assert "you need 33 more points to make the cut" in outside
    assert "can add up to 100 points" in outside
    assert "2 B 67 67 The cut 3 C You 34 34 4 D 0 –" in outside

    assert "Autumn Cup. Round 2 is open, and you have not played it." in seen_by(
        players["D"], "/"
    ).replace(" .", ".")
    assert "Autumn Cup Tournament" in seen_by(None, "/")
    cup.resign(2, "D", 0)
    assert "Round 2 is open" not in seen_by(players["D"], "/")
    assert "no round left" in seen_by(players["D"], path)
    cup.end(2)
    assert "You did not make the cut after stage 1." in seen_by(players["C"], path)
    assert "You made the cut" in seen_by(players["B"], path)
    for page in (path, "/"):
        called = [
            name for name, x in players.items() if "data-call=" in browser_client(x).get(page).text
        ]
        assert called == ["A", "B"]

    assert Client().get(f"{path}champion/").url == path
    cup.play(3, A=2, B=1)
    assert "You are the champion." in seen_by(players["B"], path)
    assert "Autumn Cup Champion" in seen_by(None, f"/players/{players['B'].pk}/")
    assert "Champion B Autumn Cup" in seen_by(None, f"{path}champion/")
    assert re.search("Past tournaments Autumn Cup .* 4 entrants B", seen_by(None, "/tournaments/"))


def test_the_host_sees_who_has_not_played_and_what_holds_up_the_cut(settings):
    settings.MIN_MS_PER_MOVE = 250
    cup = Cup(stage(advance=2), stage(LIVE))
    path = f"/tournaments/{cup.pk}/host/"
    held = cup.win(1, A=0.01, C=2)["A"]
    assert "Yet to play: 2 of 4 B D" in seen_by(cup.host, path)
    browser_client(cup.host).post(f"{path}rounds/{cup.round(1).pk}/", {"end": ""})
    assert "cannot end until these results are ruled on. A" in seen_by(cup.host, path)
    assert f"/admin/desk/review/{held.pk}/" in browser_client(cup.host).get(f"{path}now/").text


def test_a_clubs_host_enters_members_moves_a_round_removes_and_voids(owner, in_club):
    cup = Cup(stage(WINDOW, WINDOW), names="A", **in_club)
    path, host = f"/tournaments/{cup.pk}/host/", browser_client(cup.host)
    late = owner.club.memberships.create(player=create_guest("Late")).player
    host.post(f"{path}entrants/", {"everyone": ""})
    host.post(f"{path}entrants/", {"remove": late.pk})
    assert cup.still_in() == "AOwen"
    assert "Late Removed Put back" in words(host.get(f"{path}entrants/?name=LAT"))

    opens_at = (timezone.now() + timedelta(days=3)).replace(second=0, microsecond=0)
    terms = {"kind": "window", "game": "maze", "by": "moves", "opens_at": opens_at.isoformat()}
    change = f"{path}rounds/{cup.round(2).pk}/change/"
    refused = host.post(change, terms | {"closes_at": opens_at.isoformat()})
    assert "Round 2: It must close after it opens." in words(refused)
    host.post(change, terms)
    assert (cup.round(2).opens_at, cup.round(2).by) == (opens_at, "moves")

    game = cup.win(1, A=1)["A"]
    results = f"{path}rounds/{cup.round(1).pk}/"
    host.post(results, {"void": game.pk, "reason": "Her brother played"})
    assert "Her brother played" in words(host.get(results))
    for page in (f"/tournaments/{cup.pk}/", game.challenge.get_absolute_url()):
        assert "Her brother played" in seen_by(cup.players["A"], page)
    assert "Her brother played" not in seen_by(cup.host, f"/tournaments/{cup.pk}/")


def test_one_link_admits_to_the_club_and_to_its_tournament(owner, in_club):
    cup, visitor = Cup(stage(), names="", **in_club), Client()
    page = browser_client(cup.host).get(f"/tournaments/{cup.pk}/host/").text
    link = re.search(r'id="link" value="([^"]+)"', page)[1]
    assert "also makes you a member" in words(visitor.get(link))
    assert "Round 1 Open now" in words(visitor.post(link, {"player_name": "Ann"}, follow=True))
    assert cup.still_in() == "Ann"
    assert "Autumn Cup You have entered" in words(visitor.get(f"/clubs/{owner.club_id}/"))


def test_a_clubs_pages_are_its_own_and_the_hosts_are_the_hosts(in_club, organiser):
    cup = Cup(stage(WINDOW, WINDOW), names="A", **in_club)
    root, first, second = f"/tournaments/{cup.pk}/", cup.round(1).pk, cup.round(2).pk
    members = ["", "overview/", "call/", "table.csv", "rounds/1.csv"]
    hosts = ["host/", "host/now/", "host/entrants/", "host/stages/1/add/"]
    hosts += [f"host/rounds/{first}/", f"host/rounds/{second}/change/"]
    for player, expected in {
        cup.host: (200, 200),
        cup.players["A"]: (200, 403),
        organiser: (404, 404),
    }.items():
        client = browser_client(player)
        for paths, status in zip((members, hosts), expected, strict=True):
            assert {client.get(root + each).status_code for each in paths} == {status}
        if player != cup.host:
            for each in ("host/change/", "host/stages/1/", *hosts[2:]):
                assert (
                    client.post(root + each, {"delete": "", "end": ""}).status_code == expected[1]
                )
    for path in (
        "/",
        "/tournaments/",
        f"/players/{cup.players['A'].pk}/",
        "/admin/admin/logentry/",
    ):
        assert "Autumn Cup" not in browser_client(organiser).get(path).text


def test_the_table_and_a_round_download_as_csv():
    cup = Cup(stage(WINDOW, WINDOW), names=["=A1", "B", "C"])
    cup.resign(1, "B", 3)
    cup.play(1, **{"=A1": 1})
    assert downloaded(cup.host, f"/tournaments/{cup.pk}/table.csv") == [
        ["Rank", "Player", "Stage", "Points", "Wins", "Round 1", "Round 2"],
        ["1", "'=A1", "1", "100", "1", "100", ""],
        ["2", "B", "1", "50", "0", "50", ""],
        ["3", "C", "1", "0", "0", "0", ""],
    ]
    assert [row[:6] for row in downloaded(cup.host, f"/tournaments/{cup.pk}/rounds/1.csv")[1:]] == [
        ["1", "'=A1", "100", "Won", "59", "60.000"],
        ["2", "B", "50", "Resigned", "3", "1.000"],
        ["", "C", "0", "Has not played", "", ""],
    ]


def test_the_cached_table_marks_each_readers_own_row_and_follows_a_new_name():
    cup = Cup(stage(), names=[f"P{number}" for number in range(27)])
    path, last = f"/tournaments/{cup.pk}/overview/", cup.players["P26"]
    cup.win(1, P3=1)
    assert "You" not in seen_by(None, path)
    assert "You: Won" in seen_by(cup.players["P3"], path)
    scheduler.tick()
    assert "#1 1 P3 You 100 100 2 P0 0" in seen_by(cup.players["P3"], path)
    assert "2 P24 0 2 P26 You 0 Next" in seen_by(last, path)
    Player.objects.filter(username="P3").update(username="Renamed")
    page = browser_client(last).get(path)
    assert "#1 1 Renamed 100" in words(page)
    second = path + re.search(r'rel="next" href="([^#]+)', page.text)[1]
    assert "#1 1 Renamed You 100 100 2 P25 0 2 P26 0" in seen_by(cup.players["P3"], second)


def test_more_entrants_and_rounds_cost_no_more_queries():
    def queries(cup):
        cup.play(1, **dict.fromkeys([*cup.players][:2], 1))
        scheduler.tick()
        client, counts = browser_client([*cup.players.values()][-1]), []
        for path in ("/tournaments/{}/", "/api/v1/tournaments/{}/table"):
            with CaptureQueriesContext(connection) as made:
                assert client.get(path.format(cup.pk)).status_code == 200
            counts.append(len(made))
        return counts

    small = Cup(stage(WINDOW, WINDOW, advance=2), stage(LIVE), names="ABC")
    large = Cup(stage(*[WINDOW] * 30, advance=2), stage(LIVE), names=[f"P{n}" for n in range(30)])
    assert all(many <= few for few, many in zip(queries(small), queries(large), strict=True))
