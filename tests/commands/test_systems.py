"""Commands on systems that lack what this one has."""

import json
import sys
from runpy import run_path
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from config import time_zones
from games.lib import disk
from games.solver import jit
from tests.releases import kept

pytestmark = pytest.mark.database_independent

LIKE_WINDOWS = """
import os, signal, sys, time
sys.modules.update(dict.fromkeys(["fcntl", "resource", "termios", "grp", "pwd"]))
for name in ("nice", "geteuid", "sched_getaffinity"):
    vars(os).pop(name, None)
del signal.SIGPIPE, time.tzset
"""
WITHOUT_KIEV = """
from pathlib import Path
exists = Path.exists
Path.exists = lambda path: path.name != "Kiev" and exists(path)
"""


def on_system(installation, changes):
    installation.command = (sys.executable, "-c", f"{changes}\nimport config.cli as c; c.main()")
    return installation


def test_without_unix_the_commands_that_need_no_data_work_and_serve_explains(empty_installation):
    site = on_system(empty_installation, LIKE_WINDOWS)
    assert len(site.check("deal", "maze", "1").splitlines()) == 6
    assert "lower_bound" in site.check("solve", "maze", "--seed", "1", "--seconds", "0", "--json")
    proof = json.dumps(kept._facts("0.3.0")["proofs"][0])
    assert "are sound" in site.check("check_challenge", "-", stdin=proof)
    refused = site.run("serve").stderr
    assert ("WSL" in refused, "Traceback" in refused) == (True, False)


def test_an_old_name_of_a_time_zone_works_where_the_system_lacks_it(empty_installation):
    site = on_system(empty_installation, WITHOUT_KIEV)
    assert site.check("deal", "maze", "1", SAMEDEAL_TIME_ZONE="Europe/Kiev")


@pytest.mark.parametrize(
    ("given", "installed"),
    [("Europe/Kiev", "Europe/Kyiv"), ("europe/kyiv", "Europe/Kiev"), ("Asia/Tokyo", "Asia/Tokyo")],
)
def test_a_time_zone_goes_by_the_name_that_the_system_has(monkeypatch, tmp_path, given, installed):
    monkeypatch.setattr(time_zones, "_SYSTEM_ZONES", tmp_path)
    monkeypatch.setenv("SAMEDEAL_TIME_ZONE", given)
    with pytest.raises(ImproperlyConfigured, match="Update the system's tzdata"):
        time_zones.chosen()
    (tmp_path / installed).mkdir(parents=True)
    assert time_zones.chosen() == installed


def test_the_solver_compiles_with_nowhere_to_keep_the_result(monkeypatch, tmp_path):
    obstacle = tmp_path / "__pycache__"
    obstacle.touch()  # Not even root can make a folder in a file.
    monkeypatch.setattr(jit, "CACHE", obstacle / "numba")
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(obstacle))
    (tmp_path / "loop.py").write_text("def double(number): return 2 * number")
    assert jit.kernel(run_path(str(tmp_path / "loop.py"))["double"])(21) == 42


def test_sqlite_syncs_every_commit_through_the_drives_cache(db):
    with connection.cursor() as cursor:
        names = ["synchronous", "fullfsync"]
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in names] == [2, 1]


def test_on_macos_a_file_is_synced_through_the_drives_cache(monkeypatch, tmp_path):
    calls = []
    macos = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda *call: calls.append(call))
    monkeypatch.setitem(sys.modules, "fcntl", macos)
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    with (tmp_path / "file").open("w") as file:
        disk.sync(file.fileno())
        assert calls == [(file.fileno(), 51)]
