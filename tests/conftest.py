import os

import pytest
from django.utils import translation
from hypothesis import settings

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
