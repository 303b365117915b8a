from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command

from games.management import addresses
from games.models import Attempt, Challenge, LoggedAction
from tests.support.data import WIN, attempt_by, make_challenge
from tests.support.layouts import russian, spell
from tests.vectors import DEALS


def create(*arguments):
    call_command("create_challenge", "--game", "maze", "--slug", "new", *arguments)
    return Challenge.objects.get(slug="new")


@pytest.mark.database_independent
def test_deal_prints_a_row_a_line_and_leaves_nothing_on_disk(empty_installation):
    case = next(case for case in DEALS if case["seed"] == "Новый год")
    rows = empty_installation.run("deal", case["game"], case["seed"]).stdout.splitlines()
    assert (len(rows), " ".join(rows)) == (6, case["board"])
    assert not empty_installation.data_dir.exists()


@pytest.mark.parametrize(
    ("game", "seed", "says"), [("go", "1", "rush-hour"), ("maze", " ", "1 to")]
)
def test_deal_refuses_bad_arguments(game, seed, says):
    with pytest.raises(CommandError, match=says):
        call_command("deal", game, seed)


def test_a_challenge_is_open_for_a_day_with_a_secret_seed_by_default(db, capsys):
    cup = create()
    assert (cup.phase, cup.closes_at - cup.opens_at) == ("open", timedelta(hours=24))
    printed = capsys.readouterr()
    assert (cup.commitment in printed.out, cup.seed in printed.out) == (True, False)
    assert printed.err == ""


def test_a_time_without_an_offset_is_the_servers(db, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    cup = create("--opens", "2040-03-01 09:00", "--closes", "2040-03-01T09:00Z")
    assert cup.opens_at == datetime(2040, 3, 1, 0, tzinfo=UTC)
    assert cup.closes_at == datetime(2040, 3, 1, 9, tzinfo=UTC)


def test_a_day_long_challenge_lasts_24_hours_when_the_clocks_change(db, settings):
    settings.TIME_ZONE = "Europe/London"
    cup = create("--opens", "2027-03-27T12:00")
    assert cup.closes_at - cup.opens_at == timedelta(hours=24)


def test_a_weak_seed_is_warned_about(db, capsys):
    make_challenge(seed="007")
    assert create("--seed", "007").seed == "007"
    warnings = capsys.readouterr().err
    assert ("guessable" in warnings, "used before" in warnings) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--slug", "cup"], "--slug: .*already exists"),
        (["--slug", "two words"], "--slug"),
        (["--seed", ""], "--seed"),
        (["--title", "x" * 101], "--title"),
        (["--title", "\udcff"], "--title"),
        (["--opens", "03/04/2027"], "not a time"),
        (["--opens", "9999-12-31"], "2000 to 2999"),
        (["--opens", "2027-10-31T01:30"], "ambiguous"),
        (["--closes", "2001-01-01"], "close after it opens"),
    ],
)
def test_bad_arguments_create_nothing(db, settings, arguments, says):
    settings.TIME_ZONE = "Europe/London"
    make_challenge()
    with pytest.raises(CommandError, match=says):
        create(*arguments)
    assert Challenge.objects.count() == 1


def second_action():
    return LoggedAction.objects.filter(seq=2)


TAMPERINGS = {
    "moves is stored as 58": lambda: Attempt.objects.update(moves=58),
    "time_ms is stored as 1,": lambda: Attempt.objects.update(time_ms=1),
    "time_order is stored": lambda: Attempt.objects.update(time_order=0),
    "status is stored as 'expired'": lambda: Attempt.objects.update(
        status="expired", deadline=None
    ),
    "undos are not counted": lambda: Attempt.objects.update(undo_costs=False),
    "not its challenge's": lambda: Attempt.objects.update(seed="2"),
    "not the one it committed to": lambda: Challenge.objects.update(nonce="0"),
    "action 2 is missing": lambda: second_action().delete(),
    "fails at action 2": lambda: second_action().update(action="KS>0"),
    "runs backwards": lambda: second_action().update(time_ms=0),
    "replays as 'playing'": lambda: LoggedAction.objects.filter(seq=59).delete(),
}


@pytest.mark.parametrize("says", TAMPERINGS)
def test_verify_results_finds_a_stored_result_that_differs(db, capsys, says):
    attempt_by("Ada", make_challenge(), WIN)
    call_command("verify_results")
    TAMPERINGS[says]()
    with pytest.raises(CommandError):
        call_command("verify_results")
    assert says in capsys.readouterr().out


def test_verify_results_does_not_pass_on_the_wrong_folder(empty_installation):
    result = empty_installation.run("verify_results")
    setting = "DATABASE_URL" if empty_installation.uses else "SAMEDEAL_DATA_DIR"
    assert (result.returncode, f"Check {setting}" in result.stderr) == (1, True)


def test_listening_everywhere_answers_to_the_machines_own_addresses():
    assert addresses.url_hosts("0.0.0.0", "0.0.0.0")[-1].startswith("127.")
    assert addresses.url_hosts("::1", "::1") == ["[::1]"]


def test_a_command_on_an_empty_folder_says_that_there_is_no_database(empty_installation):
    result = empty_installation.run("changepassword", "boss")
    assert result.stderr.startswith("Error: There is no up-to-date database")


def test_a_challenge_is_created_from_a_layout_and_with_options(empty_installation):
    arguments = ("create_challenge", "--game", "maze", "--slug", "cup", "--golf", "--layout", "-")
    refused = empty_installation.run(*arguments, stdin="Zz" + spell("maze", "4")[2:])
    assert (refused.returncode, "--layout: Row 1, column 1" in refused.stderr) == (1, True)
    empty_installation.check(*arguments, stdin=spell("maze", "4", russian))
    board = spell("maze", "4").replace("\n", " ")
    assert empty_installation.sql("SELECT deal, golf FROM games_challenge") == [(board, True)]


def test_a_schedule_is_imported_once(installation):
    schedule = "date;game;title;seed\n03/04/2087;Maze;Ё;007\n"
    refused = installation.run("import_schedule", "-", stdin=schedule)
    assert (refused.returncode, "Row 2: date “03/04/2087”" in refused.stderr) == (1, True)
    plain = {"stdin": schedule, "PYTHONIOENCODING": "ascii"}
    outputs = [
        installation.check("import_schedule", "-", "--dates", "day-first", *more, **plain)
        for more in (["--dry-run"], [], [])
    ]
    assert "2087-04-03 00:00 to 2087-04-04 00:00 | \\u0401 | seed 007\nTo import: 1." in outputs[0]
    assert ["Imported: 1." in outputs[1], "Already there: 1." in outputs[2]] == [True, True]
