import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.processes import Installation
from tests.support.services import TIMEOUT_SECONDS

NO_BROWSER = (
    "No Chromium found. Install it (apt install chromium-headless-shell, or "
    ".venv/bin/playwright install chromium), or set CHROMIUM to its path."
)
# Fewer processes save a fifth of the browser's CPU.
_FLAGS = ["--disable-quic", "--disable-gpu", "--in-process-gpu", "--disable-site-isolation-trials"]
# Under this name the loopback address is no secure context, like a host on a local network.
_FLAGS += ["--host-resolver-rules=MAP cards.test 127.0.0.1"]
expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


# The ORM refuses to run beside Playwright's event loop, so the browser lasts for only one file.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # The headless shell draws no toolbars, and so takes a third of the full browser's CPU.
        names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
        places = [*map(shutil.which, names), playwright.chromium.executable_path]
        if "CHROMIUM" in os.environ:
            places = [os.environ["CHROMIUM"]]
        found = next((place for place in places if place and Path(place).is_file()), None)
        if found is None:
            pytest.skip(NO_BROWSER)
        yield playwright.chromium.launch(executable_path=found, args=_FLAGS)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A real server, shared by a module's tests."""
    with Installation(tmp_path_factory.mktemp("site") / "data").migrated() as installation:
        installation.serve()
        installation.shell("from tests.support import data; data.make_dailies()")
        yield installation
        assert "Traceback" not in installation.output, installation.output


@pytest.fixture
def visitor(browser, site):
    """Opens a page in a browser profile of its own. A script error there fails the test."""
    contexts, errors = [], []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def arrive(path="/", **options):
        # Playwright's routes do not see what a service worker fetches.
        options.setdefault("service_workers", "block")
        # Drawing animations takes a quarter of a game's CPU, so only their own tests ask for them.
        options.setdefault("reduced_motion", "reduce")
        context = browser.new_context(base_url=site.url, **options)
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        context.on("weberror", lambda event: errors.append(event.error))
        context.on("console", note_blocked)
        contexts.append(context)
        page = context.new_page()
        page.goto(path)
        return page

    yield arrive
    for context in contexts:
        context.close()
    assert errors == []
