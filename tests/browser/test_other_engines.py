"""Games are played in WebKit and in Firefox, in each language. The other files use Chromium."""

import pytest

from games.engine import GAMES
from games.learning.guides import guide_to
from tests.browser import webdriver
from tests.support.services import wait_for
from tests.vectors import SOLUTIONS

WORDS = {"en": ("A", "Won in 49 moves"), "ru": ("Т", "Победа за 49 ходов")}
# A pointer's click takes WebDriver a long time, so a game's later moves are clicked by a script.
CLICK_ALL = "for (const selector of arguments[0]) document.querySelector(selector).click()"
SUIT_STYLE = """const style = getComputedStyle(document.querySelector(".card .suit"));
    const side = Math.min(parseFloat(style.width), parseFloat(style.height));
    return [style.webkitMaskImage, style.webkitMaskSize, side]"""


@pytest.fixture(scope="module", params=[webdriver.webkit, webdriver.firefox])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as started:
        yield started


@pytest.fixture(scope="module", autouse=True)
def challenges(site):
    for language in WORDS:
        site.create_challenge(f"cup-{language}", "maze", "4")


def gap_then_card(moves):
    pairs = (move.split(">") for move in moves)
    return [
        selector
        for card, to in pairs
        for selector in (f'[data-place="{to}"]:enabled', f'[data-card="{card}"]')
    ]


@pytest.mark.parametrize("language", WORDS)
def test_a_ranked_game_is_won(site, browser, language):
    ace, verdict = WORDS[language]
    browser.goto(f"{site.url}/language/{language}/?next=/challenges/cup-{language}/")
    browser.click("main form .primary")
    assert browser.text('#board [data-card="AS"]') == ace
    mask, fit, side = browser.run(SUIT_STYLE)
    assert "svg" in mask
    assert fit.startswith("contain")  # So the suit keeps its shape.
    assert side > 10

    browser.reload()  # Modules that come from the cache may run in another order.
    gap, *clicks = gap_then_card(SOLUTIONS["maze", "4"])
    browser.click(gap)
    browser.find(f'{gap}[aria-pressed="true"][aria-label]')
    for selector in clicks[:5]:
        browser.click(selector)
    browser.run(CLICK_ALL, clicks[5:])
    assert wait_for(lambda: browser.text("#verdict")).startswith(verdict)
    browser.find("#result-details [data-shares]")


def test_a_lesson_is_won_in_russian(site, browser):
    browser.goto(f"{site.url}/language/ru/?next=/lesson/rush-hour/")
    browser.reload()
    for selector in gap_then_card(map(str, guide_to(GAMES["rush-hour"]).lesson().actions)):
        browser.click(selector)
    browser.find("#result:not([hidden])")
