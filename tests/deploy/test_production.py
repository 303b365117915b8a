"""The example files in docs/deploy, with only their addresses and paths changed."""

import re
from contextlib import closing

import httpx
import pytest

from games.lib import limits, threads
from games.server import handler
from tests.support import services
from tests.support.clients import Socket, browser
from tests.support.data import WIN
from tests.support.nginx import EXAMPLES, nginx_before, production_settings
from tests.support.processes import Installation, wait_for

pytestmark = pytest.mark.own_services


def test_the_production_settings_pass_djangos_deployment_check(installation):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in installation.check(*check, **production_settings())
    for name, value in {
        "RATE_LIMITS": "off",
        "TRUSTED_PROXIES": "0.0.0.0/0",
        "PUBLIC_URL": "",
    }.items():
        result = installation.run(*check, **{**production_settings(), f"SAMEDEAL_{name}": value})
        assert (result.returncode, name in result.stderr) == (1, True)


@pytest.fixture(scope="module")
def front(tmp_path_factory):
    """nginx with TLS before two servers. Gives its address, a TLS context, and the servers."""
    folder = tmp_path_factory.mktemp("nginx")
    settings = {"SAMEDEAL_METRICS_TOKEN": "x" * 16, "SAMEDEAL_LOG_LEVEL": "debug"}
    with (
        Installation(folder / "data", services.new_site()) as one,
        one.neighbour() as other,
        nginx_before((one.migrated(), other), folder, **settings) as (url, tls),
    ):
        yield url, tls, (one, other)


def test_a_browser_plays_through_nginx_and_outlives_a_server(front):
    url, tls, (one, other) = front
    one.create_challenge("cup", "maze", "1")
    with closing(browser(url, verify=tls, headers={"Origin": url})) as ada:
        assert ada.submit("/challenges/cup/join/").status_code == 302
        csrf = {"X-CSRFToken": ada.cookies["samedeal_csrf"]}
        attempt = ada.post("/api/v1/challenges/cup/attempts", headers=csrf).json()["id"]
        cookie = {"Cookie": f"samedeal_session={ada.cookies['samedeal_session']}"}

        def connect(route):
            return Socket(f"{url}/ws/{route}/{attempt}", cookie, origin=url, ssl=tls)

        with connect("play") as table, connect("watch") as watcher:
            table.play(WIN[:1])
            assert watcher.receive()["action"] == WIN[0]
        assert all("opened a" in site.output for site in (one, other))
        other.kill()
        with connect("play") as table:
            assert table.play(WIN[1:], first_seq=2)["status"] == "won"


def test_nginx_gives_the_real_address_and_scheme_and_hides_the_metrics(front):
    url, tls, sites = front
    transport = httpx.HTTPTransport(verify=tls, local_address="127.0.0.2")
    with closing(browser(url, transport=transport)) as client:
        page = client.get("/live/", headers={"X-Forwarded-For": "192.0.2.1"})
        assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
        wait_for(lambda: any("127.0.0.2 GET /live/ 200" in site.output for site in sites))
        assert client.get("/static/js/play/game.js").headers["Content-Encoding"] == "gzip"
        assert (
            client.get("/metrics", headers={"Authorization": f"Bearer {'x' * 16}"}).status_code
            == 404
        )
    with closing(browser(sites[0].url)) as direct:
        assert direct.get("/live/").headers["Location"] == f"{url}/live/"
        assert direct.get("/healthz").status_code == 200


def test_nginx_logs_no_secret_link_even_when_a_server_is_down(front):
    url, tls, (one, other) = front
    folder = one.data_dir.parent
    other.kill()
    links = ["/setup/SECRET/", "/account/reset/MQ/SECRET/", "/invitation/SECRET/"]
    plain_port = re.search(r"listen 127.0.0.1:(\d+);", (folder / "site.conf").read_text())[1]
    with closing(browser(url, verify=tls)) as client:
        for link in links:
            client.get(f"http://127.0.0.1:{plain_port}{link}")
            client.get(link)
            client.get(f"/language/ru/?next={link}", headers={"Referer": url + link})
        client.post(links[0], content=bytes(2 << 20))
        client.get("/last/")
    wait_for(lambda: '"GET /last/" 404' in (folder / "samedeal.log").read_text())
    logged = (folder / "samedeal.log").read_text() + (folder / "error.log").read_text()
    assert '"GET /setup/..." 301' in logged
    assert '"POST /setup/..." 413' in logged
    assert "SECRET" not in logged


def test_nginx_waits_as_long_as_a_request_may_take():
    seconds = re.search(r"proxy_read_timeout (\d+)s", (EXAMPLES / "nginx.conf").read_text())[1]
    assert int(seconds) > threads._MAX_QUEUE_SECONDS + handler._SLOW._timeout_seconds


def test_nginx_lets_an_address_have_as_many_connections_as_the_server_would():
    text = (EXAMPLES / "nginx.conf").read_text()
    assert f"limit_conn samedeal {limits.CONNECTIONS_AN_ADDRESS};" in text
    # A websocket takes a second connection, from nginx to the server.
    needed = limits.CONNECTIONS_AN_ADDRESS + limits.SOCKETS_AN_ADDRESS
    for setting in ("worker_connections", "worker_rlimit_nofile"):
        assert int(re.search(rf"{setting} (\d+);", text)[1]) > needed


def test_commands_get_the_services_folder_for_the_compiled_solver():
    unit = (EXAMPLES / "samedeal@.service").read_text()
    folder = re.search(r"^CacheDirectory=(.*)", unit, re.M)[1]
    assert production_settings()["NUMBA_CACHE_DIR"] == f"/var/cache/{folder}"
