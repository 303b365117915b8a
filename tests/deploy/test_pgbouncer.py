"""The settings of PostgreSQL's sessions, directly and behind a real PgBouncer."""

from contextlib import closing

import pytest
from django.db.utils import ConnectionHandler

import config.services
from tests.support import services
from tests.support.clients import Bot
from tests.support.data import WIN
from tests.support.processes import Installation

pytestmark = pytest.mark.own_services


@pytest.fixture
def session_settings(monkeypatch, tmp_path, django_db_blocker):
    def read(url):
        monkeypatch.setenv("DATABASE_URL", url)
        connection = ConnectionHandler({"default": config.services.database(tmp_path)})["default"]
        names = ["lock_timeout", "idle_in_transaction_session_timeout", "synchronous_commit"]
        with django_db_blocker.unblock(), closing(connection), connection.cursor() as cursor:
            return [cursor.execute(f"SHOW {name}").fetchone()[0] for name in names]

    return read


def test_the_timeouts_hold_behind_pgbouncer_even_on_a_reused_connection(session_settings):
    direct = services.shared(services.PostgreSQL).new_url()
    pooled = services.shared(services.PgBouncer).url_for(direct)
    for url in (direct, pooled, pooled):
        assert session_settings(url) == ["5s", "30s", "on"]


def test_options_in_the_address_come_first(session_settings):
    url = services.shared(services.PostgreSQL).new_url()
    assert session_settings(f"{url}?options=-c%20lock_timeout%3D9s") == ["9s", "30s", "on"]


def test_a_site_behind_pgbouncer_is_played_and_outlives_a_kill(tmp_path):
    direct = services.shared(services.PostgreSQL).new_url()
    with Installation(tmp_path / "data", {"DATABASE_URL": direct}).migrated() as site:
        site.environment["DATABASE_URL"] = services.shared(services.PgBouncer).url_for(direct)
        ada = Bot(site.serve().url)
        attempt = ada.practise()
        with ada.sit(attempt) as table:
            table.play(WIN[:5])
        site.kill()
        site.serve()  # It starts only if PgBouncer has released the dead server's lock.
        with ada.sit(attempt) as table:
            assert table.play(WIN[5:], first_seq=6)["status"] == "won"
