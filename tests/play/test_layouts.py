"""Layouts in practice, and the positions that it refuses."""

from itertools import accumulate

import pytest

from games.challenges.challenges import save_challenge
from games.engine import GAMES, Position, format_board, parse_action
from games.lib.errors import ConflictError
from games.models import Challenge
from games.play import access, action_log, attempts, secrecy
from games.players.guests import create_guest
from games.players.models import BrowserUse
from tests.support.data import WIN, api_client, attempt_by, let_become_final, make_challenge
from tests.support.layouts import russian, spell

pytestmark = pytest.mark.django_db
MAZE = GAMES["maze"]


def practise(headers=None, player=None, **body):
    client, body = api_client(player or create_guest()), {"game": "maze", **body}
    return client.post(
        "/api/v1/practice", body, content_type="application/json", headers=headers
    ).json()


def test_a_layout_is_dealt_as_given_with_a_seed_for_its_redeals():
    attempt = practise(layout=spell("maze", "7", russian), seed="mine")
    assert attempt["state"]["board"] == format_board(MAZE.deal("7"))
    assert (attempt["seed"], attempt["layout"]) == ("mine", True)


def test_a_fault_is_told_in_the_readers_language():
    text = "Zz" + spell("maze", "7")[2:]
    assert "Row 1, column 1 has “Zz”" in practise(layout=text)["message"]
    assert "Ряд 1, столбец 1" in practise({"Accept-Language": "ru"}, layout=text)["message"]


def test_a_layout_that_is_already_won_is_refused():
    won = [rank + suit for suit in "SHDC" for rank in "A23456789TJQ"] + ["--"] * 6
    assert "already won" in practise(layout=" ".join(won))["message"]


def boards_after(challenge, actions):
    positions = accumulate(
        map(parse_action, actions),
        Position.apply,
        initial=Position.start(challenge.rules, challenge.seed),
    )
    return [format_board(position.board) for position in positions]


def test_the_opening_of_a_running_challenge_cannot_be_practised_even_if_nobody_has_played_it():
    boards = boards_after(make_challenge(), WIN[:35])[::5]
    assert {practise(layout=board).get("code") for board in boards} == {"layout_in_play"}
    assert "id" in practise(layout=format_board(MAZE.deal("2")))
    let_become_final()
    assert all("id" in practise(layout=board) for board in boards)


def test_a_player_cannot_practise_their_own_game_or_what_comes_next_even_signed_out():
    cup = make_challenge()
    ada, signed_out = attempt_by("Ada", cup, [*WIN[:52], "undo"]).player, create_guest()
    BrowserUse.objects.bulk_create(BrowserUse(mark="m", player=each) for each in (ada, signed_out))
    boards = boards_after(cup, WIN[:58])[50:]
    for player in (ada, signed_out):
        assert {practise(player=player, layout=each).get("code") for each in boards} == {
            "layout_in_play"
        }
    assert "id" in practise(player=ada, layout=format_board(MAZE.deal("2")))
    let_become_final()
    assert "id" in practise(player=ada, layout=boards[-1])


def test_a_player_cannot_practise_their_own_redeal():
    cup = make_challenge(game="addiction")
    attempt = attempt_by("Ada", cup, ["redeal"])
    move = str(next(cup.rules.legal_moves(cup.rules.parse_board(attempt.board))))
    board = boards_after(cup, ["redeal", move])[-1]
    assert practise(player=attempt.player, game="montana", layout=board)["code"] == "layout_in_play"


@pytest.mark.parametrize("game", ["mini-maze", "maze", "red-moon"])
def test_unrelated_deals_are_not_taken_for_a_challenges(game):
    player = attempt_by("Ada", make_challenge(game=game)).player
    for seed in range(2, 40):
        secrecy.refuse_position_in_play(player, game, GAMES[game].deal(str(seed)))
    with pytest.raises(ConflictError):
        secrecy.refuse_position_in_play(player, game, GAMES[game].deal("1"))


def test_a_challenges_layout_is_refused_however_it_is_come_by(client):
    for slug, board in {"seeded": MAZE.deal("5"), "teaching": MAZE.example}.items():
        challenge = make_challenge(slug)
        challenge.deal_from(None, board)
        save_challenge(challenge)
    assert practise(seed="5")["code"] == practise(example=True)["code"] == "layout_in_play"
    assert client.get("/example/maze/").status_code == 403
    assert all(each.is_layout for each in Challenge.objects.all())


def test_a_challenges_cards_are_as_secret_in_another_game_of_its_family():
    deal = GAMES["rush-hour"].deal("1")
    earlier = attempts.start_practice(create_guest(), "montana", layout=format_board(deal))
    move = str(next(GAMES["rush-hour"].legal_moves(deal)))
    attempt = attempt_by("Ada", make_challenge(game="rush-hour"), [move])
    boards = [format_board(each.board) for each in action_log.positions_of(attempt)]
    codes = [practise(game="montana", layout=board).get("code") for board in boards]
    assert codes == ["layout_in_play"] * 2
    assert not access.solver_may_name_moves(earlier)
    assert "id" in practise(game="montana", seed="1")
