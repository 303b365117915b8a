"""Fixtures for tests that open sockets to a server in their own process."""

import threading
from functools import cache
from queue import Queue

import pytest

from config.asgi import application
from games.server.daphne_server import Server
from tests.support.clients import Bot
from tests.support.data import make_challenge
from tests.support.services import TIMEOUT_SECONDS


@cache
def daphne_url():
    """The real server on a thread of this process, so that tests share its database.

    Twisted's reactor can run only once in a process, so the server is never stopped.
    """
    ports = Queue()
    server = Server(application, "127.0.0.1", 0, ports.put, signal_handlers=False)
    threading.Thread(target=server.run, daemon=True).start()
    return f"http://127.0.0.1:{ports.get(timeout=TIMEOUT_SECONDS)}"


@pytest.fixture
def url(transactional_db):
    return daphne_url()


@pytest.fixture
def cup(url):
    return make_challenge()


@pytest.fixture
def ada(url):
    return Bot(url, "Ada")


@pytest.fixture
def bob(url):
    return Bot(url, "Bob")


@pytest.fixture
def attempt(ada, cup):
    """The id of Ada's ranked attempt."""
    return ada.join("cup")


@pytest.fixture
def socket(ada, attempt):
    with ada.sit(attempt) as opened:
        yield opened
