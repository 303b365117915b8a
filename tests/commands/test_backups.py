import sqlite3
import stat
from contextlib import closing

import pytest

from tests.faults.load import under_load
from tests.support.clients import Bot
from tests.support.processes import Installation


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("backup")
    source = Installation(folder / "data").migrated()
    source.create_challenge("saved", "maze", "1")
    source.check("backup", f"{folder}/new/")
    return next(folder.glob("new/samedeal-*.backup"))


def refusal(site, *arguments):
    result = site.run(*arguments)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def slugs(site):
    return [slug for (slug,) in site.sql("SELECT slug FROM games_challenge")]


def test_a_backup_taken_in_mid_play_is_whole_and_has_all_that_was_acknowledged(
    installation, tmp_path
):
    site, path = installation.serve(SAMEDEAL_RATE_LIMITS="off"), tmp_path / "копия 1"
    ada = Bot(site.url, "Ada")
    with under_load(site) as load:
        before = {attempt: len(log) for attempt, log in list(load.acknowledged.items())}
        site.check("backup", path)
    assert not +load.unavailable
    assert stat.S_IMODE(path.stat().st_mode) == 0o600

    with Installation(tmp_path / "elsewhere") as restored:
        restored.check("restore", path)
        restored.check("verify_results")
        stored = dict(restored.sql("SELECT id, seq FROM games_attempt"))
        assert all(stored[attempt] >= seq for attempt, seq in before.items())
        assert ada.at(restored.serve().url).join("cup")


def test_data_is_replaced_only_on_request_with_the_server_stopped_and_is_kept(installation, backup):
    site = installation.serve()
    site.create_challenge("present", "maze", "2")
    assert "Stop it first" in refusal(site, "restore", backup, "--replace")
    site.kill()
    assert "--replace" in refusal(site, "restore", backup)
    assert slugs(site) == ["present"]

    said = site.check("restore", backup, "--replace")
    assert slugs(site) == ["saved"]
    (aside,) = site.data_dir.glob("replaced-*/*")
    assert str(aside) in said
    site.check("restore", aside, "--replace")
    assert slugs(site) == ["present"]


@pytest.mark.own_services
def test_a_damaged_database_can_be_replaced_and_is_kept(tmp_path, backup):
    site = Installation(tmp_path / "data", uses={})
    site.data_dir.mkdir()
    site.database.write_text("These are not the bytes of a database." * 9)
    site.check("restore", backup, "--replace")
    assert slugs(site) == ["saved"]
    assert next(site.data_dir.glob("replaced-*/*.sqlite3")).read_text().startswith("These")


def test_a_file_that_is_no_sound_backup_is_named_and_changes_nothing(
    installation, backup, tmp_path
):
    installation.create_challenge("present", "maze", "2")
    whole, bad = backup.read_bytes(), tmp_path / "bad"
    for content, says in [
        (b"", "not made by"),
        (b"name,moves\n" * 100, "not made by"),
        (whole[: len(whole) // 2], "cut short"),
        (whole[:-8192] + bytes(8192), "damaged"),
    ]:
        bad.write_bytes(content)
        assert says in refusal(installation, "restore", bad, "--replace")

    bad.write_bytes(whole)
    with closing(sqlite3.connect(bad)) as file, file:
        file.execute("INSERT INTO django_migrations VALUES (NULL, 'games', '9999_later', '')")
    assert "later release" in refusal(installation, "restore", bad, "--replace")
    assert "No such file" in refusal(installation, "restore", tmp_path / "none", "--replace")
    assert slugs(installation) == ["present"]


def test_a_backup_overwrites_nothing_and_needs_something_to_save(
    empty_installation, backup, tmp_path
):
    assert "no up-to-date database" in refusal(empty_installation, "backup", tmp_path / "new")
    empty_installation.check("migrate")
    assert "exists already" in refusal(empty_installation, "backup", backup)
    assert "Cannot write" in refusal(empty_installation, "backup", tmp_path / "no folder" / "new")
