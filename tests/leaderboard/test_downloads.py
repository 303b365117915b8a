import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.challenges import dailies
from games.clubs import clubs
from games.fair_play import proofs
from games.jobs import scheduler
from games.players.guests import create_guest
from leaderboard import recompute
from leaderboard.boards import proof_file
from leaderboard.ranking.spreadsheets import as_text
from tests.support.data import (
    WIN,
    attempt_by,
    browser_client,
    let_become_final,
    make_challenge,
    rule,
    stock_up,
)
from tests.support.processes import ROOT
from tests.vectors import WHOLE_GAMES

pytestmark = pytest.mark.django_db


def table(response, delimiter=","):
    content = response.getvalue()
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def test_a_board_is_exported_whole_with_names_as_text(client):
    cup = make_challenge()
    attempt_by("=1+1", cup, WIN, 61_050)
    attempt_by('Ёж, "Младший"', cup, WIN, 61_050)
    for _ in range(30):
        attempt_by(create_guest(), cup, ["resign"])
    response = client.get("/challenges/cup/boards/time.csv")
    rows = table(response)
    assert rows[0] == [
        "Rank",
        "Player",
        "Result",
        "Moves",
        "Over par",
        "Seconds",
        "In order",
        "Redeals",
    ]
    assert sorted(rows[1:3]) == [
        ["1", name, "Won", "59", "0", "61.050", "48", "0"] for name in ("'=1+1", 'Ёж, "Младший"')
    ]
    assert (len(rows), rows[-1][0]) == (33, "3")
    assert response["Content-Disposition"] == 'attachment; filename="cup-time.csv"'

    russian = client.get("/challenges/cup/boards/time.csv", headers={"Accept-Language": "ru"})
    assert table(russian, ";")[1][2:6] == ["Победа", "59", "0", "61,050"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *(
            (name, f"'{name}")
            for name in ("+1", "-x", "@SUM(1)", "007", "3/4", "1e5", "Mar 5", "TRUE")
        ),
        ("a;=1+1", "a;'=1+1"),
        *((name, name) for name in ("Ada", "Guest 4821", "Anne-Marie", "Марта")),
    ],
)
def test_what_a_spreadsheet_would_work_out_is_marked_as_text(name, cell):
    assert as_text(name) == cell


def test_standings_ratings_and_a_clubs_board_are_exported_too(client):
    stock_up()
    member, daily = (
        clubs.create_club(create_guest("Ada"), "Ours"),
        dailies.create("maze", dailies.today(), "1"),
    )
    private = clubs.create_club_challenge(member, "maze", "", 1)
    attempt_by(member.player, daily, WIN, 2000)
    attempt_by("Bob", daily, WIN, 1000)
    recompute.catch_up()
    own = browser_client(member.player)
    assert table(own.get("/standings.csv?game=maze"))[1:] == [
        ["1", "Bob", "1", "100"],
        ["2", "Ada", "1", "60"],
    ]
    assert table(own.get("/ratings.csv")) == [["Rank", "Player", "Games", "Rating"]]
    assert 'href="/standings.csv?game=maze"' in own.get("/standings/?game=maze").text
    filtered = f"/challenges/{daily.slug}/boards/moves.csv?club={member.club_id}"
    assert [row[:2] for row in table(own.get(filtered))[1:]] == [["1", "Ada"]]
    for path in (
        filtered,
        *(
            f"/challenges/{private.slug}/{each}"
            for each in ("boards/moves.csv", "proof/", "proof.json")
        ),
    ):
        assert client.get(path).status_code == 404


@pytest.fixture
def cup():
    game = next(case for case in WHOLE_GAMES if case["status"] == "won")
    cup = make_challenge(game="rush-hour", seed=game["seed"])
    attempt_by("Ада", cup, game["actions"], 90_000)
    attempt_by("Bob", cup, game["actions"], 80_000)
    attempt_by("Late", cup, game["actions"][:7])
    attempt_by(create_guest("Robot", is_bot=True), cup, ["resign"])
    rule(attempt_by("Cheat", cup, game["actions"], 5), "void")
    return cup


@pytest.fixture
def document(cup, client):
    let_become_final()
    scheduler.tick()
    return json.loads(client.get("/challenges/cup/proof.json").getvalue())


def test_nothing_is_given_out_before_it_is_final(cup, client):
    assert [
        client.get(f"/challenges/cup/{each}").status_code for each in ("proof/", "proof.json")
    ] == [403] * 2


def test_the_pages_command_passes_without_a_database(
    cup, document, client, empty_installation, tmp_path
):
    page = client.get("/challenges/cup/proof/")
    assert all(each in page.text for each in (cup.seed, cup.nonce, cup.commitment))
    python, script, command, _, *options = page.context["command"].split()
    assert (python, (ROOT / script).is_file()) == (".venv/bin/python", True)
    (tmp_path / "cup.json").write_text(json.dumps(document, indent=2, ensure_ascii=False), "utf-16")
    output = empty_installation.check(
        command, tmp_path / "cup.json", *options, DATABASE_URL="", REDIS_URL=""
    )
    assert output.index("1  Bob") < output.index("2  Ада") < output.index("3  Late: expired")
    assert "Games replayed: 5. Held or void: 1." in output
    assert not empty_installation.data_dir.exists()


def _swap_ranks(document):
    first, second = document["boards"][0]["rows"][:2]
    first[0], second[0] = second[0], first[0]


def _game(document, name):
    return next(game for game in document["games"] if game["name"] == name)


TAMPERINGS = {
    "not the one that was committed": lambda each: each["challenge"].update(seed="other"),
    "cannot be played": lambda each: _game(each, "Bob").update(actions="2S>51"),
    "replays as won": lambda each: _game(each, "Bob").update(moves=3),
    "its time does not follow": lambda each: _game(each, "Ада").update(time_ms=1),
    "board by moves does not follow": _swap_ranks,
    "board by time does not follow": lambda each: _game(each, "Cheat").update(ruling=None),
    "The board by": lambda each: each["games"].remove(_game(each, "Late")),
    "two ranked games": lambda each: each["games"].append(each["games"][0]),
}


@pytest.mark.parametrize("complaint", TAMPERINGS)
def test_each_kind_of_tampering_is_found_by_replaying(document, complaint):
    TAMPERINGS[complaint](document)
    assert complaint in " ".join(proofs.check(json.dumps(document).encode())[1][:-1])


@pytest.mark.parametrize(
    ("key", "forged"),
    [("boards", '"boards": []'), ("name", '"name": "Forger"'), ("seed", '"s\\u0065ed": "2"')],
)
def test_a_forged_value_cannot_hide_behind_a_repeated_key(document, key, forged):
    text = json.dumps(document).replace(f'"{key}":', f'{forged}, "{key}":', 1)
    with pytest.raises(proofs.UnreadableError, match=f"repeats the key '{key}'"):
        proofs.check(text.encode())


def test_a_forgery_that_adds_up_fails_by_its_signature_or_its_key(document, tmp_path):
    _game(document, "Bob").update(name="Forger")
    _, faults = proofs.check(json.dumps(document).encode())
    assert faults == ["The file has been changed since it was signed."]
    del document["signature"]
    document["games"] = iter(document["games"])
    forged = b"".join(proofs.write(document, proofs.signing_key("the forger's own")))
    assert proofs.check(forged)[1] == []
    (tmp_path / "forged").write_bytes(forged)
    with pytest.raises(CommandError, match="Its key is not"):
        call_command("check_challenge", tmp_path / "forged", key=proof_file.site_key())


@pytest.mark.parametrize(
    "data", [b"", b"[]", b'{"format": 1}', b'{"format": 2}', b"\0\1\2", b"[" * 9999]
)
def test_another_kind_of_file_is_refused(data):
    with pytest.raises(proofs.UnreadableError):
        proofs.check(data)


@pytest.mark.parametrize("options", [{"golf": True}, {"no_undo": True}, {"annulled": True}])
def test_a_challenge_with_options_checks_out(options):
    cup, ada = make_challenge(**options), create_guest()
    for line, time_ms in ((["resign"], 5), (WIN, 9000), (WIN, 10)):
        attempt_by(ada, cup, line, time_ms)
    attempt_by("Bob", cup, WIN)
    let_become_final()
    cup.refresh_from_db()
    assert proofs.check(b"".join(proof_file.proof_of(cup)))[1] == []
