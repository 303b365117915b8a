"""What must hold on every page."""

import re

import pytest

from tests.browser.steps import PHONE, button, cards
from tests.browser.tour import furnish, tour
from tests.support import sampling
from tests.support.processes import ROOT, Installation, wait_for

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
RUN_AXE = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => [id, nodes.slice(0, 3).map(({target}) => target)])"""
NOT_WORDS = {"SameDeal", "English", "Enter", "Esc", "Ctrl", "SHA", "QR", "UTC"}
ALL_TEXT = """() => {
    const copy = document.documentElement.cloneNode(true);
    const untranslated = "script, noscript, code, [translate=no]";
    for (const each of copy.querySelectorAll(untranslated)) each.remove();
    const labels = [...copy.querySelectorAll("*")].flatMap((each) =>
        ["aria-label", "placeholder", "alt"].map((name) => each.getAttribute(name) ?? ""));
    for (const each of copy.querySelectorAll("*")) each.append(" ");
    return [copy.textContent, ...labels].join(" ");
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("site") / "data").migrated() as installation:
        installation.serve(worker=True, tuning="steady_worker")
        wait_for(lambda: installation.sql("SELECT count(day) FROM games_challenge") >= [(2,)])
        installation.games = furnish(installation)
        yield installation
        assert "Traceback" not in installation.output, installation.output


def serious_accessibility_faults(page):
    if not AXE.exists():
        pytest.skip("axe-core is missing. Run `npm ci`.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    return page.evaluate(RUN_AXE)


def is_turn_of(tour_number, page_number):
    """The two tours take turns to run axe, which is slow. With --exhaustive both always do."""
    return sampling.is_exhaustive or page_number % 2 == tour_number


def test_in_english_on_a_light_desktop_every_page_is_accessible(site, visitor):
    page, faults = visitor(color_scheme="light", reduced_motion="reduce"), []
    for number, label in enumerate(tour(page, site.games, "Света")):
        if is_turn_of(0, number):
            faults += [(label, fault) for fault in serious_accessibility_faults(page)]
    assert faults == []


def test_in_russian_on_a_dark_phone_every_page_is_accessible_translated_narrow_and_local(
    site, visitor
):
    page = visitor(locale="ru-RU", color_scheme="dark", reduced_motion="reduce", **PHONE)
    faults = []
    page.on(
        "request", lambda request: request.url.startswith(site.url) or faults.append(request.url)
    )
    for number, label in enumerate(tour(page, site.games, "Ада")):
        # Addresses and random seeds are in no language.
        text = re.sub(r"http\S+|\b[0-9a-f]{10}\b", "", page.evaluate(ALL_TEXT))
        if english := set(re.findall(r"[A-Za-z]{2,}", text)) - NOT_WORDS:
            faults.append((label, english))
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            faults.append((label, "too wide"))
        if is_turn_of(1, number):
            faults += [(label, fault) for fault in serious_accessibility_faults(page)]
    assert faults == []


@pytest.mark.parametrize("encoding", ["br", "gzip"])
def test_the_play_page_is_small_and_its_policy_strict(visitor, encoding):
    """Over plain HTTP, as in a school's network, browsers accept gzip but not Brotli."""
    accepted = {"Accept-Encoding": encoding}
    page = visitor("/challenges/now/", locale="ru-RU", extra_http_headers=accepted)
    button(page, "Играть").click()
    cards(page)
    cold, sizes, responses = page.context.new_page(), [], []
    network = page.context.new_cdp_session(cold)
    network.send("Network.enable")
    network.send("Network.setCacheDisabled", {"cacheDisabled": True})
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    cold.on("response", lambda response: responses.append(response))
    policy = cold.goto(page.url, wait_until="networkidle").headers["content-security-policy"]
    cards(cold)
    print(f"The play page transfers {sum(sizes)} bytes in {len(responses)} responses.")
    assert 20_000 < sum(sizes) < 100_000
    texts = [x.headers for x in responses if re.match("text/|image/svg", x.headers["content-type"])]
    assert {each.get("content-encoding") for each in texts} == {encoding}
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
