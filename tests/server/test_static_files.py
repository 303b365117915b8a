"""Static files, which the server repeats from memory once Django has served them."""

import gzip
import json
from http.client import HTTPResponse

import brotli
import pytest
from django.templatetags.static import static
from django.urls import reverse

from games.lib import limits
from games.server import static_files
from games.server.handler import Handler
from tests.support.processes import ROOT
from tests.support.raw import RawSocket

pytestmark = pytest.mark.database_independent

SCRIPT = (ROOT / "static/js/play/game.js").read_bytes()
PATH = static("js/play/game.js")


@pytest.fixture
def reached_django(monkeypatch):
    """The paths of the requests that Django has seen, on a server that has kept nothing yet."""
    monkeypatch.setattr(static_files, "_answers", {})
    paths, create_request = [], Handler.create_request

    def noting_the_path(handler, scope, body):
        paths.append(scope["path"])
        return create_request(handler, scope, body)

    monkeypatch.setattr(Handler, "create_request", noting_the_path)
    return paths


@pytest.fixture
def line(url, reached_django):
    with RawSocket(int(url.rpartition(":")[2])) as connection:
        yield connection.line


def request_for(path, *headers):
    return "\r\n".join([f"GET {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def ask(line, request):
    line.sendall(request)
    response = HTTPResponse(line)
    response.begin()
    return response, response.read()


@pytest.mark.parametrize(
    ("accepted", "encoding", "decode"),
    [
        ("gzip, deflate, br, zstd", "br", brotli.decompress),
        ("gzip, deflate", "gzip", gzip.decompress),
        ("br;q=0, GZIP", "gzip", gzip.decompress),
        ("identity", None, bytes),
    ],
)
def test_a_file_reaches_django_once_for_each_compression(
    line, reached_django, accepted, encoding, decode
):
    other = "identity" if encoding else "br"
    for each in (other, accepted, other, accepted):
        response, body = ask(line, request_for(PATH, f"Accept-Encoding: {each}"))
        if each == accepted:
            assert (response.headers["Content-Encoding"], decode(body)) == (encoding, SCRIPT)
        assert response.headers["Content-Type"].startswith("text/javascript")
        assert "immutable" in response.headers["Cache-Control"]
        assert "Accept-Encoding" in response.headers["Vary"]
    assert reached_django == [PATH, PATH]


def test_the_scripts_translations_are_kept_like_a_file(line, reached_django):
    path = reverse("catalogue-script", args=["ru"])
    for _ in range(2):
        _, body = ask(line, request_for(path, "Accept-Encoding: br", "Accept-Language: en"))
        assert json.dumps("ход").strip('"') in brotli.decompress(body).decode()
    assert reached_django == [path]


@pytest.mark.parametrize(
    "path", ["/static/js/play/game.js", "/static/0123456789ab/js/play/game.js", static("none.js")]
)
def test_only_a_file_under_the_current_fingerprint_is_kept(line, reached_django, path):
    for _ in range(2):
        assert "immutable" not in ask(line, request_for(path))[0].headers.get("Cache-Control", "")
    assert reached_django == [path, path]


def test_an_unusual_request_for_a_kept_file_goes_to_django(line):
    ask(line, request_for(PATH))
    response, body = ask(line, request_for(PATH, "Range: bytes=3-9"))
    assert (response.status, body) == (206, SCRIPT[3:10])
    assert ask(line, request_for(PATH, "Connection: close"))[1] == SCRIPT
    assert line.recv(1) == b""


def test_a_body_that_looks_like_a_request_for_a_file_is_only_a_body(line):
    inner = request_for(PATH)
    ask(line, inner)
    head = request_for("/api/v1/games", "Expect: 100-continue", f"Content-Length: {len(inner)}")
    line.sendall(head)
    assert line.recv(100).startswith(b"HTTP/1.1 100")
    assert ask(line, inner)[0].headers["Content-Type"].startswith("application/json")


def test_an_address_over_its_allowance_of_files_falls_under_the_limit_on_requests(
    line, reached_django, settings, monkeypatch
):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "STATIC_FILES", limits.Rate("static_files", 5, 100_000))
    monkeypatch.setattr(limits, "REQUESTS", limits.Rate("requests", 3, 100_000, "Too many."))
    static_files._allowance_of.cache_clear()
    statuses = [ask(line, request_for(PATH))[0].status for _ in range(12)]
    static_files._allowance_of.cache_clear()
    assert (statuses[:8], statuses[-1]) == ([200] * 8, 429)
