import os

import pytest
from django.utils import translation
from hypothesis import settings

from games.lib import limits
from tests.support.data import browser_client, make_organiser
from tests.support.processes import Installation

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    """A request in Russian leaves that language on in its thread."""
    translation.deactivate()


@pytest.fixture
def installation(tmp_path):
    """An empty data folder, on which to run real commands and a real server."""
    with Installation(tmp_path / "data") as fresh:
        yield fresh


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
