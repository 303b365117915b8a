"""`manage.py serve` as a process of its own."""

import socket
import stat
import sys
import threading

import httpx
import psycopg
import pytest
from django.core.management import CommandError, call_command
from websockets.exceptions import ConnectionClosed

from config import cli
from tests.support import services
from tests.support.clients import Bot, Socket, close_code
from tests.support.data import WIN
from tests.support.processes import Installation, wait_for


def get(url):
    return httpx.get(url, trust_env=False, timeout=services.TIMEOUT_SECONDS)


def assert_refused(result, *says):
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    for words in says:
        assert words in result.stderr


def test_a_first_start_needs_nothing(empty_installation):
    empty_installation.port = 0
    site = empty_installation.serve()
    assert get(f"{site.url}/healthz").status_code == 200
    for path in ("js/play/game.js", "admin/css/base.css"):
        assert get(f"{site.url}/static/{path}").status_code == 200
    assert "URLconf" not in get(f"{site.url}/nowhere/").text
    assert "Create the first admin" in get(site.setup_link).text
    assert site.sql("SELECT count(*) FROM players_player") == [(0,)]
    assert stat.S_IMODE((site.data_dir / "secret_key").stat().st_mode) == 0o600

    site.process.terminate()
    assert site.process.wait(services.TIMEOUT_SECONDS) == 0
    assert "Traceback" not in site.output


def test_once_there_is_an_admin_there_is_no_link(installation):
    installation.run("createsuperuser", "--no-input", "--username", "Boss")
    assert installation.serve().setup_link is None


def test_the_running_server_expires_attempts(installation):
    site = installation.serve()
    site.create_challenge("cup", "maze", "1")
    Bot(site.url).join("cup")
    site.sql("UPDATE games_attempt SET deadline = started_at")
    assert wait_for(lambda: site.sql("SELECT status FROM games_attempt") == [("expired",)])


def test_a_kill_in_mid_play_loses_no_accepted_action(installation):
    site = installation.serve()
    site.create_challenge("cup", "maze", "1")
    key = (site.data_dir / "secret_key").read_text()
    ada = Bot(site.url)
    attempt = ada.join("cup")
    actions = [WIN[0], "undo"] * 5000

    def play_until_cut(table):
        last = table.play(actions[:10])
        threading.Timer(0.05, site.kill).start()
        try:
            while True:
                last = table.act(actions[last["seq"]], last["seq"] + 1)
        except ConnectionClosed:
            return last

    with ada.sit(attempt) as table:
        last = play_until_cut(table)
    site.kill()
    site.serve()

    assert ada.join("cup") == attempt
    with ada.sit(attempt) as table:
        assert table.first["seq"] - last["seq"] in (0, 1)
        assert table.first["time_ms"] > last["time_ms"]
        rest = [actions[last["seq"]], *([] if last["seq"] % 2 else ["undo"]), *WIN]
        end = table.play(rest, first_seq=last["seq"] + 1)
    assert (end["status"], end["moves"]) == ("won", last["seq"] + len(rest))
    assert site.run("verify_results").returncode == 0
    assert (site.data_dir / "secret_key").read_text() == key


def test_a_second_server_on_the_same_data_is_refused(installation):
    link = installation.serve().setup_link
    second = installation.run("serve", "--port", "0", REDIS_URL="")
    assert_refused(second, "Another SameDeal", "REDIS_URL")
    assert get(link).status_code == 200


@pytest.mark.database_independent
def test_a_port_in_use_is_named(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert_refused(installation.run("serve", "--port", port), port, "--port")


@pytest.mark.database_independent
def test_a_public_address_is_used_in_links_and_trusted_as_an_origin(installation):
    site = installation.serve(SAMEDEAL_PUBLIC_URL="https://Cards.example:443/")
    assert site.setup_link.startswith("https://cards.example/setup/")
    site.create_challenge("cup", "maze", "1")
    page = httpx.get(
        f"{site.url}/challenges/cup/",
        headers={"Host": "cards.example"},
        trust_env=False,
        timeout=services.TIMEOUT_SECONDS,
    )
    assert "https://cards.example/challenges/cup/" in page.text
    assert "Secure" in page.headers["set-cookie"]
    with Socket(f"{site.url}/ws/boards/cup", origin="https://cards.example") as boards:
        assert boards.first == {"type": "changed"}


@pytest.mark.parametrize("port", ["70000", "http", "-1"])
def test_a_bad_port_is_refused(port):
    with pytest.raises(CommandError, match="0 to 65535"):
        call_command("serve", "--port", port)


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("SAMEDEAL_TIME_ZONE", "Europe/Moskow", "Europe/Moscow"),
        ("SAMEDEAL_DEBUG", "maybe", "on or off"),
        ("SAMEDEAL_PUBLIC_URL", "cards.example", "https://"),
        ("SAMEDEAL_PUBLIC_URL", "https://cards.example/play", "no path"),
        ("SAMEDEAL_ALLOWED_HOSTS", "cards.example:8000", "without scheme or port"),
        ("SAMEDEAL_MAIL_URL", "mail.example", "smtp+tls://"),
        ("SAMEDEAL_MAIL_URL", "smtp://mail.example:port", "smtp+tls://"),
        ("SAMEDEAL_MAIL_URL", "smtp://mail..example", "smtp+tls://"),
        ("SAMEDEAL_MAIL_URL", "smtp://ada:12/34@mail.example", "percent-encoded"),
        ("SAMEDEAL_MAIL_URL", "smtp://ada:%FF@mail.example", "UTF-8"),
        ("DATABASE_URL", "mysql://cards@db.example/cards", "postgresql://"),
        ("DATABASE_URL", "postgresql://db.example", "postgresql://"),
        ("DATABASE_URL", "postgresql://db.example:port/cards", "postgresql://"),
        ("REDIS_URL", "cache.example:6379", "redis://"),
        ("REDIS_URL", "redis://cache.example/first", "redis://"),
        ("SAMEDEAL_TRUSTED_PROXIES", "nginx", "127.0.0.1"),
        ("SAMEDEAL_LARGE_NETWORKS", "203.0.113.7", "203.0.113.7=5"),
        ("SAMEDEAL_LARGE_NETWORKS", "203.0.113.7=0", "from 1 to 100"),
        ("SAMEDEAL_PURGE_DAYS", "-1", "number of days"),
        ("SAMEDEAL_DAILY_GAMES", "maze,chess", "mini-rush, mini-maze, rush-hour, maze, montana"),
        ("SAMEDEAL_RATE_LIMITS", "high", "on or off"),
        ("SAMEDEAL_METRICS_TOKEN", "secret", "16 or more"),
        ("SAMEDEAL_LOG_LEVEL", "loud", "debug"),
    ],
)
def test_a_bad_setting_is_reported_with_its_fix(monkeypatch, tmp_path, name, value, fix):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "config.settings")
    monkeypatch.setenv("SAMEDEAL_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv(name, value)
    monkeypatch.delitem(sys.modules, "config.settings")  # So that it is read again.
    monkeypatch.setattr(sys, "argv", ["manage.py", "serve", "--port", "0"])
    monkeypatch.setattr(cli, "execute_from_command_line", lambda _: pytest.fail("It would serve."))
    with pytest.raises(SystemExit) as refusal:
        cli.main()
    assert name in refusal.value.code
    assert fix in refusal.value.code
    assert not (tmp_path / "data").exists()


@pytest.mark.database_independent
@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("SAMEDEAL_DEBUG", "maybe", "on or off"),
        ("SAMEDEAL_DATA_DIR", __file__, "folder that you can write to"),
    ],
    ids=["switch", "folder"],
)
def test_a_bad_setting_stops_a_real_server_with_no_traceback(empty_installation, name, value, fix):
    assert_refused(empty_installation.run("serve", "--port", "0", **{name: value}), name, fix)
    assert not empty_installation.data_dir.exists()


@pytest.mark.own_services
def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    installation = Installation(tmp_path / "data", uses={})
    installation.data_dir.mkdir()
    database = installation.data_dir / "samedeal.sqlite3"
    database.write_text("These are not the bytes of a database." * 9)
    assert_refused(installation.run("serve", "--port", "0"), str(database))
    assert database.read_text().startswith("These are")


@pytest.mark.database_independent
def test_a_misspelt_setting_is_pointed_out(installation):
    assert installation.run("check").stderr == ""
    assert (
        "Did you mean SAMEDEAL_PURGE_DAYS?"
        in installation.run("check", SAMEDEAL_PURGE_DAY="0").stderr
    )


def test_a_stop_is_announced_to_the_sockets(installation):
    ada = Bot(installation.serve().url)
    with ada.sit(ada.practise()) as table:
        installation.process.terminate()
        assert close_code(table) == 1012
    assert installation.process.wait(services.TIMEOUT_SECONDS) == 0
    assert "Traceback" not in installation.output


@pytest.mark.own_services
def test_the_database_is_private_in_a_folder_that_is_not(tmp_path):
    site = Installation(tmp_path, uses={})
    site.check("migrate")
    assert stat.S_IMODE(site.database.stat().st_mode) == 0o600


@pytest.mark.own_services
@pytest.mark.parametrize("fault", ["encoding", "owner"])
def test_an_unfit_postgresql_database_is_named_with_the_fix(tmp_path, fault):
    url = services.shared(services.PostgreSQL).new_url()
    with psycopg.connect(url, autocommit=True) as line:
        line.execute(f"CREATE DATABASE {fault} ENCODING 'LATIN1' TEMPLATE template0")
    name = {"encoding": fault, "owner": "postgres"}[fault]
    site = Installation(tmp_path / "data", {"DATABASE_URL": f"{url.rpartition('/')[0]}/{name}"})
    assert_refused(site.run("serve", "--port", "0"), "createdb")
