"""The `samedeal` command, installed by pip outside the checkout. This needs a package index."""

import re
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.clients import Bot, browser
from tests.support.data import WIN
from tests.support.processes import ROOT, Installation, wait_for

pytestmark = pytest.mark.own_services


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as it stands, committed elsewhere."""
    folder = tmp_path_factory.mktemp("repository")
    git = ["git", f"--git-dir={folder / '.git'}", f"--work-tree={ROOT}"]
    run("git", "init", folder)
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=tests", "-c", "user.email=", "commit", "--no-gpg-sign", "-m", "All")
    run("git", "reset", "--hard", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """An empty environment. The first install brings the dependencies, and the next reuses them."""
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    yield folder
    shutil.rmtree(folder)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_command_does_what_manage_py_does(source, repository, venv, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python"]
    package = f"git+{repository.as_uri()}"
    run(*pip, "uninstall", "--yes", "samedeal")
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", repository)
        (package,) = tmp_path.glob("samedeal-*.whl")
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "requirements.txt", package)

    with Installation(tmp_path / "share" / "samedeal", uses={}) as site:
        clone = Installation(tmp_path / "unused", uses={})
        site.command, site.log = [venv / "bin/samedeal"], tmp_path / "log"
        site.environment |= {"SAMEDEAL_DATA_DIR": "", "XDG_DATA_HOME": str(tmp_path / "share")}
        site.environment.pop("PYTHONPATH", None)
        for command in (("deal", "maze", "42"), ("help", "--commands")):
            assert site.check(*command) == clone.check(*command)

        site.serve(worker=source == "wheel")
        site.create_challenge("cup", "maze", "1")
        ada = Bot(site.url)
        assert ada.finish("cup", WIN)["status"] == "won"
        with closing(browser(site.url, headers={"Accept-Language": "ru"})) as reader:
            page = reader.get("/practice/").text
            assert "Час пик" in page
            assert (
                "Ход назад" in reader.get("/language/ru/catalogue.json").json()["catalog"]["Undo"]
            )
            folder = re.search(r'"(/static/\w+/)css/site.css', page)[1]
            for path in (ROOT / "static").rglob("*.*"):
                served = reader.get(f"{folder}{path.relative_to(ROOT / 'static')}")
                assert served.content == path.read_bytes()
            assert reader.get(f"{folder}admin/css/base.css").status_code == 200
        if source == "wheel":  # The worker finds its code, and compiles the solver.
            wait_for(
                lambda: any(each["kind"] == "daily" for each in ada.get("/challenges")["items"]),
                300,
            )
        site.check("backup", tmp_path)
        assert site.database.exists()
        assert "Traceback" not in site.output
