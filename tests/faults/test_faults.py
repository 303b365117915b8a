"""Real faults, inflicted on servers under load. `under_load` checks that nothing was lost."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager, suppress

import psutil
import pytest

import config.services
from games.realtime import database
from games.realtime.writer import Writer
from games.server import handler
from tests.faults.load import health_of, under_load
from tests.support import sampling, services
from tests.support.clients import Bot, browser, close_code, message_for, turned_away
from tests.support.data import WIN
from tests.support.processes import Installation, wait_for

pytestmark = pytest.mark.own_services
on_both = pytest.mark.parametrize("kind", ["sqlite", "postgresql"])


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


@pytest.fixture
def start(stack, tmp_path):
    """Starts one server on SQLite, or two on PostgreSQL and Redis.

    With --exhaustive the tuning is ignored, and the tests wait out the real timeouts.
    """

    def start(kind="postgresql", folder=tmp_path, tuning=None, **own):
        uses = services.new_site(**own) if kind == "postgresql" else {}
        sites = [stack.enter_context(Installation(folder / "data", uses))]
        sites += [stack.enter_context(sites[0].neighbour())] if uses else []
        for number, site in enumerate(sites):
            site.log = tmp_path / f"{number}.log"
            site.environment["SAMEDEAL_RATE_LIMITS"] = "off"
        if "postgresql" not in own:
            sites[0].migrated()
        return [site.serve(tuning=None if sampling.is_exhaustive else tuning) for site in sites]

    return start


@contextmanager
def frozen(service):
    """It keeps its connections and answers nothing, like a machine that has lost the network."""
    service.process.send_signal(signal.SIGSTOP)
    family = [parent := psutil.Process(service.process.pid), *parent.children()]
    try:
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.suspend()
        yield
    finally:
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.resume()


@contextmanager
def stopped(service):
    service.stop()
    yield
    service.start()


@pytest.fixture
def small_disk(stack):
    """A real file system of 160 MB."""
    folder = services.Service().folder
    stack.callback(folder.rmdir)
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    mount = [*as_root, "mount", "-t", "tmpfs", "-o", "size=160m", "tmpfs", folder]
    try:
        subprocess.run(mount, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("This needs the right to mount a tmpfs.")
    stack.callback(subprocess.run, [*as_root, "umount", "--lazy", folder], check=True)
    return folder


def test_the_timeouts_that_other_tests_shorten_have_their_real_values(monkeypatch, tmp_path):
    assert config.services.database(tmp_path)["OPTIONS"]["timeout"] == 5
    monkeypatch.setenv("DATABASE_URL", "postgresql://cards@localhost/cards")
    assert config.services.database(tmp_path)["SESSION_SETTINGS"]["lock_timeout"] == "5s"
    pools = [Writer()._thread, database._pool, handler._READS, handler._WRITES]
    assert [pool._timeout_seconds for pool in pools] == [6, 8, 12, 12]


@on_both
def test_kill_9(start, kind):
    sites = start(kind)
    with under_load(*sites) as load:
        for site in (sites * 3)[:3]:
            site.kill()
            site.serve()
            load.wait_until_all_have(20)


@on_both
def test_a_locked_database(start, kind):
    sites = start(kind, tuning="short_lock_timeout")
    with under_load(*sites) as load, sites[0].write_lock():
        load.wait_until_all_have(1, of=load.unavailable)
        wait_for(lambda: health_of(sites[0])[0] == 503)
        with closing(browser(sites[0].url)) as reader:
            assert reader.get("/challenges/cup/").status_code == 200


@on_both
def test_a_full_disk(stack, small_disk, start, kind):
    if kind == "sqlite":
        sites = start(kind, folder=small_disk)
    else:
        sites = start(postgresql=stack.enter_context(services.PostgreSQL(small_disk)))
    filler = small_disk / "filler"
    with under_load(*sites) as load:
        if kind == "sqlite":  # Its log would otherwise go on reusing the room that it has.
            wait_for(lambda: sites[0].sql("PRAGMA wal_checkpoint(TRUNCATE)")[0][0] == 0)
        with pytest.raises(OSError, match="No space"), filler.open("wb", buffering=0) as file:  # noqa: PT012
            while True:
                file.write(bytes(4096))
        load.wait_until_all_have(2, of=load.unavailable)
        wait_for(lambda: 503 in [health_of(site)[0] for site in sites])
        filler.unlink()
    assert any(words in sites[0].output for words in ("disk is full", "No space left"))


@pytest.mark.parametrize("blow", [stopped, frozen])
def test_postgresql_goes_and_comes_back(stack, start, blow):
    postgresql = stack.enter_context(services.PostgreSQL())
    sites = start(postgresql=postgresql, tuning="short_query_timeouts")
    ada = Bot(sites[0].url)
    attempt = ada.practise(seed="2")
    with under_load(*sites) as load, blow(postgresql):
        load.wait_until_all_have(1, of=load.unavailable)
        assert turned_away(lambda: ada.sit(attempt)).code == 4503
        answer = ada.request("GET", "/challenges")
        assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
        wait_for(lambda: health_of(sites[0])[0] == 503)
    assert "The database is back." in sites[0].output
    # The servers have their lock again.
    assert "Another SameDeal" in sites[0].run("serve", "--port", "0", REDIS_URL="").stderr


@pytest.mark.parametrize("blow", [stopped, frozen])
def test_redis_goes_and_comes_back_and_no_player_notices(stack, start, blow):
    news = stack.enter_context(services.Redis())
    one, other = start(news=news)
    ada, bob = Bot(one.url), Bot(other.url)
    attempt = ada.practise()
    with under_load(one, other) as load, ada.sit(attempt) as table, bob.watch(attempt) as watcher:
        with blow(news), ada.at(other.url).sit(attempt) as tab:
            wait_for(lambda: health_of(one) == (200, "ok, but Redis is unavailable\n"))
            load.wait_until_all_have(70)
            table.play(WIN[:1])
            assert watcher.receive()["action"] == WIN[0]
            assert tab.receive()["seq"] == 1
            assert bob.at(one.url).request("DELETE", "/tokens/current").is_success
            assert close_code(watcher) == 4401

        with Bot(other.url).watch(attempt):  # Only Redis can tell the first process of this.
            wait_for(lambda: ada.get(f"/attempts/{attempt}")["watchers"] == 1)
    assert not +load.unavailable


def test_limits_hold_in_each_process_while_redis_is_away(stack, tmp_path):
    news = stack.enter_context(services.Redis())
    site = stack.enter_context(
        Installation(tmp_path / "data", {"REDIS_URL": news.new_url()}).migrated()
    )
    with closing(browser(site.serve().url)) as guesser:
        news.stop()
        statuses = {
            guesser.submit("/account/sign-in/", username="A").status_code for _ in range(12)
        }
    assert statuses == {200, 429}
    assert "Cannot reach Redis" in site.output


def test_a_server_that_freezes_in_mid_commit_does_not_keep_its_game_from_the_others(start):
    one, other = start()
    ada = Bot(one.url)
    attempt = ada.practise()
    waiting = (
        "SELECT 1 FROM pg_stat_activity "
        "WHERE datname = current_database() AND wait_event = 'relation' AND query ~ 'steps'"
    )
    with ada.sit(attempt) as here, ada.at(other.url).sit(attempt) as there, ExitStack() as freeze:
        with one.write_lock():
            here.send(message_for(WIN[0], 1))
            wait_for(lambda: one.sql(waiting))
            freeze.enter_context(frozen(one))
        assert there.act("7D>17", 1)["type"] == "accepted"
        freeze.close()
        assert here.receive("rejected")["code"] == "unavailable"
        assert here.sync()["board"] == there.sync()["board"]
    one.check("verify_results")


def test_the_health_check_fails_while_an_idle_sites_database_hangs(stack, start):
    postgresql = stack.enter_context(services.PostgreSQL())
    site, _ = start(postgresql=postgresql, tuning="short_query_timeouts")
    with ThreadPoolExecutor() as pool, frozen(postgresql):
        monitors = [pool.submit(health_of, site) for _ in range(2)]
        assert next(as_completed(monitors)).result()[0] == 503
