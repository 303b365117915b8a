"""Downloads through the real server, with a stand-in for the file's contents."""

import threading
from contextlib import closing

import httpx
import pytest
from django import db
from django.utils.translation import gettext

from games.server import downloads
from leaderboard.boards import proof_file
from tests.support.clients import browser
from tests.support.data import let_become_final
from tests.support.raw import RawSocket
from tests.support.services import TIMEOUT_SECONDS, wait_for

pytestmark = pytest.mark.database_independent
PATH = "/challenges/cup/proof.json"
PIECE = b"x" * 2**16


@pytest.fixture
def fetch(url, cup, monkeypatch):
    let_become_final()

    def with_contents(pieces, **headers):
        monkeypatch.setattr(proof_file, "proof_of", lambda challenge: pieces)
        return client.stream("GET", PATH, headers=headers)

    with closing(browser(url)) as client:
        yield with_contents


def test_the_start_arrives_before_the_end_is_written_and_in_the_readers_language(fetch):
    has_arrived = threading.Event()

    def pieces():
        yield PIECE
        assert has_arrived.wait(TIMEOUT_SECONDS)
        yield gettext("Player")

    with fetch(pieces(), **{"Accept-Language": "ru"}) as answer:
        received = answer.iter_bytes()
        first = next(received)
        has_arrived.set()
        assert first + b"".join(received) == PIECE + "Игрок".encode()
    assert answer.headers["Content-Disposition"] == 'attachment; filename="cup.json"'


def failing_after(count):
    yield from [PIECE] * count
    raise db.OperationalError("The database has gone.")


def test_a_failure_at_the_start_is_answered_with_an_error(fetch):
    with fetch(failing_after(0)) as answer:
        assert answer.status_code == 503


def test_a_failure_part_way_never_looks_like_a_whole_file(fetch):
    has_arrived = threading.Event()

    def pieces():
        yield PIECE
        has_arrived.wait(TIMEOUT_SECONDS)
        yield from failing_after(1)

    with fetch(pieces()) as answer:
        has_arrived.set()
        with pytest.raises(httpx.TransportError):
            answer.read()


def test_writing_stops_when_the_client_leaves(fetch):
    has_stopped = threading.Event()

    def endless():
        try:
            while not has_stopped.wait(0.005):
                yield PIECE
        finally:
            has_stopped.set()

    with fetch(endless()) as answer:
        assert next(answer.iter_bytes())
    assert has_stopped.wait(TIMEOUT_SECONDS)


def test_a_client_that_stops_reading_is_dropped_and_delays_nobody(fetch, url, monkeypatch, caplog):
    monkeypatch.setattr(downloads, "_STALL_SECONDS", 0.2)
    monkeypatch.setattr(proof_file, "proof_of", lambda challenge: [PIECE] * 400)
    with RawSocket(httpx.URL(url).port) as idler:
        idler.line.sendall(f"GET {PATH} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        wait_for(lambda: "A download was cut short" in caplog.text)
        with fetch([b"{}"]) as answer:
            assert answer.read() == b"{}"
