"""The worker, as a real process under a real server."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support.clients import Bot
from tests.support.data import WIN
from tests.support.processes import ROOT, wait_for
from tests.support.services import TIMEOUT_SECONDS


def worker_of(site, besides=None):
    server = psutil.Process(site.process.pid)
    return wait_for(lambda: [each for each in server.children() if each != besides])[0]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_first_start_brings_four_dailies_with_a_par(empty_installation):
    site = empty_installation.serve(worker=True, SAMEDEAL_DAILY_GAMES="")
    bot = Bot(site.url)
    wait_for(lambda: len(bot.get("/challenges?status=open")["items"]) == 4)
    dailies = bot.get("/challenges?status=open")["items"]
    assert {(each["game"], each["kind"]) for each in dailies} == {
        (game, "daily") for game in ("mini-rush", "mini-maze", "rush-hour", "maze")
    }
    assert all(each["par"] > (10 if "mini" in each["game"] else 40) for each in dailies)
    assert site.run("verify_results").returncode == 0
    assert "Another worker" in site.run("work").stderr

    worker, server = worker_of(site), site.process.pid
    # Its low priority counts only within one session, and Ctrl+C goes to the server's group.
    assert os.getsid(worker.pid) == os.getsid(server)
    assert os.getpgid(worker.pid) != os.getpgid(server)
    site.process.terminate()
    assert site.process.wait(TIMEOUT_SECONDS) == 0
    assert has_ended(worker)
    assert "Traceback" not in site.output


@pytest.mark.parametrize(
    ("blow", "report"), [(signal.SIGKILL, "ended with status"), (signal.SIGSTOP, "fell silent")]
)
def test_play_goes_on_while_a_dead_or_frozen_worker_is_replaced(installation, blow, report):
    site = installation.serve(worker=True)
    bot, first = Bot(site.url), worker_of(site)
    attempt = bot.practise()
    with site.write_lock():  # So that the blow does not fall in the midst of its own commit.
        os.kill(first.pid, blow)
    with bot.sit(attempt) as table:
        assert table.play(WIN[:50])["moves"] == 50

    second = worker_of(site, besides=first)
    assert has_ended(first)
    assert report in site.output
    wait_for(lambda: bot.request("POST", f"/attempts/{attempt}/advice").is_success)

    site.kill()
    assert wait_for(lambda: has_ended(second))


@pytest.mark.database_independent
def test_the_web_process_does_not_import_the_solver(installation):
    code = """if True:
        import sys
        from config import asgi, urls
        from games.management.commands import serve
        assert not {"games.solver", "numba"} & set(sys.modules)
    """
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=installation.environment, check=True)
