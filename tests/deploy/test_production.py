"""The example files in docs/deploy, with only their addresses and paths changed."""

import re
import ssl
import subprocess
from contextlib import closing

import httpx
import pytest

from games.lib import threads
from games.server import handler
from tests.support import services
from tests.support.clients import Socket, browser
from tests.support.data import WIN
from tests.support.processes import ROOT, Installation, wait_for

pytestmark = pytest.mark.own_services
EXAMPLES = ROOT / "docs" / "deploy"
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path scratch; proxy_temp_path scratch; fastcgi_temp_path scratch;
    uwsgi_temp_path scratch; scgi_temp_path scratch;
    include site.conf;
}
"""


def production_settings():
    found = dict(re.findall(r"^(\w+)=(.*)", (EXAMPLES / "samedeal.env").read_text(), re.M))
    del found["SAMEDEAL_DATA_DIR"]
    return found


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
    port, plain = services.free_port(), services.free_port()
    url = f"https://localhost:{port}"
    settings = {
        **production_settings(),
        "SAMEDEAL_PUBLIC_URL": url,
        "SAMEDEAL_METRICS_TOKEN": "x" * 16,
        "SAMEDEAL_LOG_LEVEL": "debug",
    }
    services.make_certificate(folder)

    with Installation(folder / "data", services.new_site()) as one, one.neighbour() as other:
        one.migrated()
        text = (EXAMPLES / "nginx.conf").read_text()
        for example, ours in {
            "/etc/ssl/cards.example.org": str(folder),
            "/var/log/nginx": str(folder),
            "cards.example.org": "localhost",
            "listen 80": f"listen 127.0.0.1:{plain}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "server 127.0.0.1:8001": f"server 127.0.0.1:{one.serve(**settings).port}",
            "# server 127.0.0.1:8002": f"server 127.0.0.1:{other.serve(**settings).port}",
        }.items():
            assert example in text
            text = text.replace(example, ours)
        (folder / "site.conf").write_text(text)
        (folder / "nginx.conf").write_text(NGINX)
        command = [services.program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as nginx:
            try:
                wait_for(lambda: services.is_listening(port))
                yield url, ssl.create_default_context(cafile=folder / "fullchain.pem"), (one, other)
            finally:
                nginx.kill()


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


def test_nginx_waits_as_long_as_a_download_may_take():
    seconds = re.search(r"proxy_read_timeout (\d+)s", (EXAMPLES / "nginx.conf").read_text())[1]
    assert int(seconds) > threads._MAX_QUEUE_SECONDS + handler._DOWNLOADS._timeout_seconds


def test_commands_get_the_services_folder_for_the_compiled_solver():
    unit = (EXAMPLES / "samedeal@.service").read_text()
    folder = re.search(r"^CacheDirectory=(.*)", unit, re.M)[1]
    assert production_settings()["NUMBA_CACHE_DIR"] == f"/var/cache/{folder}"
