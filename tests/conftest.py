import os

import pytest
from django.utils import translation
from hypothesis import settings

from games.lib import limits
from tests.support.data import browser_client, make_organiser
from tests.support.processes import Installation

pytest_plugins = ["tests.support.selection"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    """A request in Russian leaves that language on in its thread."""
    translation.deactivate()


@pytest.fixture(scope="session")
def django_db_modify_db_settings_parallel_suffix():
    """Each test process has its own folder and PostgreSQL server, so names need no suffix."""


@pytest.fixture
def empty_installation(tmp_path):
    """An installation with no data folder and no tables, as before its very first command."""
    with Installation(tmp_path / "data") as fresh:
        yield fresh


@pytest.fixture
def installation(empty_installation):
    """An installation with a migrated database, on which to run real commands and a real server."""
    return empty_installation.migrated()


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[-1]}"
    return report


@pytest.fixture
def organiser(db):
    return make_organiser()


@pytest.fixture
def desk(organiser):
    """The browser of an organiser, who is no superuser."""
    return browser_client(organiser)


@pytest.fixture
def limits_on(settings):
    """The limits apply in this process, and nothing that earlier tests did counts."""
    settings.RATE_LIMITS = True
    limits._limiter.cache_clear()
    if line := limits.bus():
        line._client.flushdb()
