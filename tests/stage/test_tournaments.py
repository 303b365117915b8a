"""A tournament on the big screen."""

import re

import pytest

from games.clubs import clubs
from games.jobs import scheduler
from games.lib import qr
from games.races import lobby
from games.tournaments import hosting, tournaments
from tests.stage.screen import Screen, next_turn
from tests.support.data import WIN, attempt_by, browser_client, let_pass, rule
from tests.support.tournaments import LIVE, WINDOW, Cup, stage

pytestmark = pytest.mark.django_db


def turns(cup, count):
    for _ in range(count):
        yield Screen(cup.tournament)
        next_turn()


def test_it_follows_a_clubs_league_through_its_cut_to_the_podium(in_club):
    cup = Cup(stage(WINDOW, WINDOW, advance=2), stage(LIVE), **in_club)
    screen = Screen(cup.tournament)
    assert "4 players are in" in screen.text
    assert qr.svg(f"http://testserver{tournaments.entry_path(cup.tournament)}") in screen.html

    cup.play(1, A=1, B=2, C=3, D=4)
    assert [each.scene for each in turns(cup, 4)] == ["result", "table", "lobby", "table"]
    cup.play(2, C=1, B=2, D=3, A=4)
    result, table, cut, gathering = turns(cup, 4)
    assert "The round is taken by C" in result.text
    assert "1 B 1 +75 150 1 C 2 +100 150 3 A 2 +25 125 4 D +50 75" in table.text
    assert re.findall(r'data-from="(\d)"', table.html) == ["1", "2", "0", "3"]
    assert re.findall(r"climb (\w+)", table.html) == ["up", "up", "down"]
    assert "Through to the final: 2 of 4" in cut.text
    assert (cut.names("marked"), cut.names("faded")) == (["B", "C"], ["A", "D"])
    assert "Here: 0 of 2" in gathering.text
    assert cup.tournament.club.invitation not in gathering.html  # Entries have closed.

    lobby.enter(cup.players["C"], cup.round(3).race)
    assert Screen(cup.tournament).names("marked") == ["C"]
    cup.start(3)
    assert {each.scene for each in turns(cup, 3)} == {"playing"}
    cup.win(3, C=1, B=2)
    scheduler.tick()
    result, podium, later = turns(cup, 3)
    assert (result.scene, podium.scene, later.scene) == ("result", "podium", "podium")
    assert "C 1 Champion 100 points B 2 50 points A 3" in podium.text


def test_an_open_round_takes_turns_with_the_qr_code_and_the_table():
    cup = Cup(stage(WINDOW, WINDOW))
    assert {each.scene for each in turns(cup, 2)} == {"lobby"}
    cup.win(1, A=1)
    let_pass(seconds=30)
    scheduler.tick()
    assert sorted(each.scene for each in turns(cup, 4)) == ["lobby", "playing", "playing", "table"]


def test_the_hosts_choice_shows_the_cards_and_the_players_are_told():
    cup = Cup(stage(LIVE), names="AB")
    page, race = f"/tournaments/{cup.pk}/screen/", cup.round(1).race
    cup.start(1)
    game = attempt_by(cup.players["A"], cup.round(1).challenge, WIN[:5])
    player = browser_client(cup.players["B"])
    assert player.post(page, {"cards": "live"}).status_code == 403
    assert Screen(cup.tournament).boards == []
    browser_client(cup.host).post(page, {"cards": "live"})
    assert Screen(cup.tournament).boards == [game.board, game.deal]
    assert "shows them live" in player.get(race.get_absolute_url()).text


def test_a_round_that_nobody_plays_has_no_winner_and_no_champion():
    cup = Cup(stage())
    cup.end(1)
    result, end = turns(cup, 2)
    assert "Nobody has a result" in result.text
    assert "no champion" in end.text


def test_a_cut_that_waits_for_a_ruling_says_so_and_is_shown_once_it_is_made(settings):
    settings.MIN_MS_PER_MOVE = 250
    cup = Cup(stage(advance=1), stage(), names="AB")
    game = cup.win(1, A=0.1, B=2)["A"]
    cup.end(1)
    assert all("held for review" in each.text for each in turns(cup, 3))
    rule(game, "cleared")
    scheduler.tick()
    assert [each.names("marked") for each in turns(cup, 2) if each.scene == "cut"] == [["A"]]


def test_the_link_ends_when_it_is_replaced_or_the_club_is_closed(owner, in_club, client):
    cup = Cup(stage(), **in_club)
    old = cup.tournament.stage_secret
    assert old not in browser_client(cup.players["A"]).get(f"/tournaments/{cup.pk}/").text
    browser_client(cup.host).post(f"/tournaments/{cup.pk}/screen/", {"replace": 1})
    assert client.get(f"/stage/{old}/").status_code == 404
    hosting.cancel(cup.host, cup.tournament)
    assert "cancelled" in Screen(cup.tournament).text
    link = f"/stage/{cup.tournament.stage_secret}/"
    clubs.close(owner)
    assert client.get(link).status_code == 404
