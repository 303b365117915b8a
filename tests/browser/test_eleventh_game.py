"""A game that exists only as a declaration works all through the site."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, link, names_on, play
from tests.support.processes import Installation


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("site") / "data").migrated() as installation:
        installation.environment["DJANGO_SETTINGS_MODULE"] = "tests.support.eleventh_game"
        installation.environment["SAMEDEAL_DAILY_GAMES"] = "half-moon"
        yield installation.serve(worker=True)
        assert "Traceback" not in installation.output, installation.output


def test_it_is_dealt_solved_played_and_ranked(site, visitor):
    page = visitor()
    expect(page.get_by_role("heading", name="Half Moon")).to_be_visible()
    [(seed,)] = site.sql("SELECT seed FROM games_challenge ORDER BY day LIMIT 1")
    rows = [row.split() for row in site.check("deal", "half-moon", seed).splitlines()]
    assert [(row[0][0], row[1], len(row)) for row in rows] == [("A", "--", 7)] * 4
    solution = json.loads(site.check("solve", "half-moon", "--seed", seed, "--json"))
    assert solution["outcome"] == "solved"

    button(page, "Play").click()
    expect(page.locator(".board .card")).to_have_count(24)
    play(page, solution["moves"])
    expect(page.locator("#verdict")).to_contain_text(f"Won in {len(solution['moves'])} moves")

    page.goto("/")
    link(page, "Scores").click()
    expect(names_on(page, "moves")).to_have_count(1)
    site.check("verify_results")
    for path in ("/games/", "/rules/half-moon/", "/standings/"):
        page.goto(path)
        expect(page.locator("main")).to_contain_text("Half Moon")
