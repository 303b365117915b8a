"""A page that fails to load a file or an answer says so, and tries again."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, cards, link, resign


@pytest.fixture(scope="module", autouse=True)
def cup(site):
    site.create_challenge("cup", "maze", "4")


def fail(page, pattern, status=429):
    """Make the matching requests fail, until the function that this returns is called."""
    page.route(pattern, lambda route: route.fulfill(status=status) if status else route.abort())
    return lambda: page.unroute(pattern)


def attempts(site):
    return site.sql("SELECT count(*) FROM games_attempt")[0][0]


@pytest.mark.parametrize(
    ("pattern", "status"),
    [("**/board-view.js", 429), ("**/cards.css", None), ("**/catalogue.js", 502)],
)
def test_a_table_that_lacks_a_file_says_so_and_deals_once_it_has_it(site, visitor, pattern, status):
    page, before = visitor("/language/ru/?next=/challenges/cup/"), attempts(site)
    mend = fail(page, pattern, status)
    button(page, "Играть").click()
    notice = page.locator("#load-failure")
    expect(notice).to_contain_text("не загрузилась. Пробуем ещё раз…", use_inner_text=True)
    expect(notice).to_be_visible()
    assert attempts(site) == before  # The clock has not started.
    mend()
    expect(page.locator("#ranked")).to_be_visible()
    expect(notice).to_be_hidden()
    cards(page)


def test_a_page_is_not_reloaded_over_what_was_typed(visitor):
    page = visitor()
    mend = fail(page, "**/site.js")
    link(page, "Sign in").click()
    page.get_by_label("Name").fill("Robin")
    mend()
    expect(page.get_by_text("Trying again…")).to_be_hidden()
    expect(link(page, "Reload the page")).to_be_visible()
    expect(page.get_by_label("Name")).to_have_value("Robin")


def test_the_deal_the_ranks_and_the_replay_are_asked_for_until_they_come(visitor):
    page = visitor("/challenges/cup/")
    mend = fail(page, re.compile("/challenges/cup/attempts"))
    button(page, "Play").click()
    expect(page.locator("#prompt")).to_have_text("The server has too many requests. Trying again…")
    mend()
    dealt = cards(page)

    mend = fail(page, "**/results/*/", None)
    resign(page)
    expect(page.locator("#result-details")).to_have_text(
        "The ranks did not load. The server cannot be reached. Trying again…"
    )
    mend()
    expect(button(page.locator("#result-details"), "Share your result")).to_be_visible()

    mend = fail(page, re.compile("/api/.*/replay$"), 200)  # The answer has no body.
    link(page, "Review the game").click()
    expect(page.locator("#stepper .prompt")).to_contain_text("Trying again…")
    mend()
    assert cards(page) == dealt
