"""Points, ties and cuts."""

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games.challenges.streaks import streak_of
from games.fair_play import proofs, rulings
from games.jobs import scheduler
from games.lib.errors import ConflictError, ForbiddenError
from games.models import Entry
from games.play import attempts
from games.players.guests import create_guest
from games.tournaments import entries, scoring
from games.tournaments.table import Table, titles_of
from leaderboard import recompute
from leaderboard.models import Rating, Score
from tests.support.data import WIN, api_client, attempt_by, browser_client, rule
from tests.support.tournaments import LIVE, WINDOW, Cup, stage

pytestmark = pytest.mark.usefixtures("db")


def test_the_worked_case():
    cup = Cup(stage(WINDOW, WINDOW, WINDOW, best=2, advance=2), stage(LIVE))
    cup.play(1, A=1, B=2, C=3, D=4)
    cup.play(2, A=3, B=1, C=2)
    cup.win(3, A=2, B=2, C=1, D=4)
    scheduler.tick()
    assert cup.table() == [(1, "A", 1, 175), (1, "B", 1, 175), (3, "C", 1, 167), (4, "D", 1, 50)]
    cup.end(3)
    assert cup.table() == [(1, "A", 2, 0), (1, "B", 2, 0), (3, "C", 1, 167), (4, "D", 1, 50)]
    cup.play(4, A=2, B=1)

    table = api_client(cup.players["D"]).get(f"/api/v1/tournaments/{cup.pk}/table").json()
    assert [
        (each["rank"], each["player"]["name"], each["stage"], each["points"], each["rounds"])
        for each in table["items"]
    ] == [
        (1, "B", 2, 100, [75, 100, 75, 100]),
        (2, "A", 2, 50, [100, 34, 75, 50]),
        (3, "C", 1, 167, [50, 67, 100, None]),
        (4, "D", 1, 50, [25, 0, 25, None]),
    ]
    assert table["me"] == table["items"][3]
    assert cup.state.status == "over"
    assert [titles_of(cup.players[name]) for name in "BA"] == [[cup.tournament], []]
    assert scoring.faults(cup.tournament) == []


def test_only_those_who_moved_a_card_are_ranked():
    cup = Cup(stage())
    cup.win(1, A=5)
    cup.resign(1, "B", 30)
    cup.resign(1, "C", 0)
    under_way = attempt_by(cup.players["D"], cup.round(1).challenge, WIN[:50])
    cup.end(1)
    under_way.refresh_from_db()
    assert under_way.status == "expired"
    challenge = cup.round(1).challenge
    assert challenge.final_at == challenge.closes_at
    proof = api_client().get(f"/challenges/{challenge.slug}/proof.json").getvalue()
    assert proofs.check(proof)[1] == []
    assert cup.table() == [(1, "A", 1, 100), (2, "D", 1, 67), (3, "B", 1, 34), (4, "C", 1, 0)]


def test_equal_points_go_to_more_wins():
    cup = Cup(stage(WINDOW, WINDOW), names="AB")
    cup.resign(1, "A", 30)
    cup.end(1)
    cup.play(2, B=1)
    assert cup.table() == [(1, "B", 1, 100), (2, "A", 1, 100)]


@pytest.mark.parametrize(
    ("terms", "minutes", "through"),
    [
        ({"advance": 2}, {"A": 1, "B": 2, "C": 2, "D": 3}, "ABC"),
        ({"advance": 3}, {"A": 1}, "A"),
        ({"halves": True}, {"A": 4, "B": 3, "C": 2, "D": 1}, "CD"),
        ({}, {"A": 1, "B": 2, "C": 3}, "ABC"),
    ],
)
def test_who_goes_through(terms, minutes, through):
    cup = Cup(stage(**terms), stage())
    cup.play(1, **minutes)
    assert (cup.state.stage.number, cup.still_in()) == (2, through)


def test_a_round_that_nobody_plays_gives_no_points_and_a_stage_of_them_no_champion():
    cup = Cup(stage(WINDOW, WINDOW, advance=2), stage(LIVE), names="AB")
    cup.play(1)
    assert cup.round(2).phase == "open"
    cup.play(2)
    assert (cup.state.status, Table(cup.state).podium()) == ("over", [])
    assert cup.round(3).race is None
    assert titles_of(cup.players["A"]) == []


def test_only_those_who_are_in_can_play_and_an_outsider_loses_nothing_by_trying():
    cup, late = Cup(stage(advance=1), stage(), names="AB"), create_guest("Late")
    for refused in (attempts.start, attempts.give_up):
        with pytest.raises(ForbiddenError, match="only for those who are in"):
            refused(late, cup.round(1).challenge)
    watched = attempt_by(cup.players["A"], cup.round(1).challenge).get_absolute_url()
    assert "Go to the tournament" in browser_client(late).get(watched).text
    cup.admit(late)
    assert cup.play(1, A=1, B=2, Late=3)["Late"].ranked
    with pytest.raises(ForbiddenError):
        attempts.start(cup.players["B"], cup.round(2).challenge)
    with pytest.raises(ConflictError, match="no more entrants"):
        entries.join(create_guest(), cup.tournament)
    cup.end(2)
    assert not attempts.start(cup.players["B"], cup.round(2).challenge).ranked


def test_a_cut_waits_for_a_ruling_and_then_stands(settings):
    settings.MIN_MS_PER_MOVE = 250
    cup = Cup(stage(advance=2), stage())
    games = cup.play(1, A=0.01, B=2, C=3, D=4)
    scheduler.tick()
    assert (cup.state.awaits_ruling, cup.round(2).challenge) == (True, None)
    rule(games["A"], "cleared")
    scheduler.tick()
    assert cup.still_in() == "AB"

    rule(games["A"], "void")
    scheduler.tick()
    assert cup.table() == [(1, "A", 2, 0), (1, "B", 2, 0), (3, "C", 1, 67), (4, "D", 1, 34)]
    assert scoring.faults(cup.tournament) == []


def test_a_ruling_or_an_annulment_after_the_end_moves_the_title():
    cup = Cup(stage(WINDOW, WINDOW), names="AB")
    first = cup.play(1, A=1, B=2)
    cup.play(2, A=1, B=2)
    rule(first["A"], "void")
    scheduler.tick()
    assert cup.table() == [(1, "B", 1, 150), (2, "A", 1, 100)]
    rulings.annul(cup.host, cup.round(1).challenge, annulled=True)
    scheduler.tick()
    assert cup.table() == [(1, "A", 1, 100), (2, "B", 1, 50)]


def test_a_round_earns_no_standings_and_only_a_public_live_one_is_rated(in_club):
    public = Cup(stage(WINDOW, LIVE), names="AB")
    public.play(1, A=1, B=2)
    private = Cup(stage(LIVE), names="CD", **in_club)
    private.play(1, C=1, D=2)
    recompute.catch_up()
    assert not Rating.objects.exists()
    public.play(2, A=1, B=2)
    recompute.catch_up()
    assert {each.player.name for each in Rating.objects.all()} == {"A", "B"}
    assert not Score.objects.exists()
    assert streak_of(public.players["A"]).best == 0
    assert titles_of(private.players["C"]) == []


def test_pages_of_the_table_keep_the_ranks_of_ties():
    cup = Cup(stage(), names="ABCDEFG")
    cup.play(1, A=1, B=2, C=2, D=2, E=3)
    table, ranks, cursor = Table(cup.state), [], None
    for _ in range(4):
        page = table.page(cursor, 2)
        ranks, cursor = ranks + [row.rank for row in page.rows], page.next
    assert (ranks, cursor) == ([1, 2, 2, 2, 5, 6, 6], None)


@pytest.mark.parametrize(
    "damage",
    [{"points": F("points") + 1}, {"scores": {}}, {"order": 0}, {"stage": 1}, {"stage": 7}],
)
def test_verify_results_finds_a_table_that_the_games_do_not_give(damage):
    cup = Cup(stage(advance=1), stage(), names="AB")
    cup.play(1, A=1, B=2)
    cup.play(2, A=1)
    call_command("verify_results")
    Entry.objects.filter(player=cup.players["A"]).update(**damage)
    with pytest.raises(CommandError, match="Differences"):
        call_command("verify_results")
