"""Every game takes the screen, at every size."""

import pytest
from playwright.sync_api import expect

from games.engine import GAMES, Position
from tests.browser.steps import PHONE, button, cards, deal, link, open_more, place, play

SCREENS = [(360, 640), (390, 844), (640, 360), (768, 1024), (1440, 900)]
# This waits until the board has been fitted to its box, and gives the rules that it breaks.
FAULTS = """async () => {
    for (const _ of "12") await new Promise(requestAnimationFrame);
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const isReachable = (each) => {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return isInside && each.contains(onTop);
    };
    const [places, controls] = [shown("#board .place"), shown("#controls button")];
    const boxes = places.map((each) => each.getBoundingClientRect());
    const across = (boxes.at(-1).right - boxes[0].left) / innerWidth;
    const down = (boxes.at(-1).bottom - boxes[0].top) / innerHeight;
    const { scrollWidth, scrollHeight } = document.documentElement;
    const isPhone = Math.min(innerWidth, innerHeight) < 500;
    return Object.entries({
        "it scrolls": scrollWidth > innerWidth || scrollHeight > innerHeight,
        "the board is small": across < 0.85 && down < 0.7,
        "a place is small": boxes.some(({ width, height }) => Math.min(width, height) < 24),
        "a place is out of reach": !places.every(isReachable),
        "a control is out of reach": controls.length < 2 || !controls.every(isReachable),
        "a label is cut": controls.some((each) => each.scrollWidth > each.clientWidth),
        "the clock is out of sight": !isReachable(document.getElementById("clock")),
        "it is cluttered": isPhone && shown(".masthead, .ruler, .row-number, .moves").length > 0,
    }).filter(([, isBroken]) => isBroken).map(([fault]) => fault);
}"""


def faults_at(page, screens):
    found = []
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        found += [(width, height, fault) for fault in page.evaluate(FAULTS)]
    return found


def test_every_game_fits_every_screen_in_russian(visitor):
    """Practice has the most controls, and Russian the longest words."""
    page, faults = visitor(locale="ru-RU", reduced_motion="reduce"), {}
    for game in GAMES.values():
        page.goto(f"/practice/?game={game.name}")
        page.locator("#dealer [data-opens]").click()
        page.locator("#seed").fill("1")
        page.locator("#options-deal").click()
        expect(page.locator("#origin")).to_have_text("Код: 1")
        play(page, [str(Position.start(game, "1").legal_moves()[0])])
        faults[game.name] = faults_at(page, SCREENS)
        if game.columns > 9:
            page.evaluate("document.querySelector('[data-preference=upright]').click()")
            faults[game.name] += faults_at(page, SCREENS[:2])
            page.evaluate("document.querySelector('[data-preference=upright]').click()")
    assert not any(faults.values()), str(faults)


@pytest.mark.parametrize("game", ["rush-hour", "mini-maze"])
def test_a_ranked_game_fits_every_screen_and_no_move_shifts_its_board(site, visitor, game):
    site.create_challenge(game, game, "77")
    page = visitor(f"/challenges/{game}/", color_scheme="dark", reduced_motion="reduce")
    button(page, "Play").click()
    assert cards(page)
    expect(page.locator("#ranked")).to_be_visible()
    assert faults_at(page, SCREENS) == []
    before = page.locator("#board").bounding_box()
    play(page, [str(Position.start(GAMES[game], "77").legal_moves()[0]), "undo"] * 3)
    assert page.locator("#board").bounding_box() == before
    expect(page.locator("#redo")).to_be_hidden()
    expect(page.locator("#restart")).to_be_hidden()


def test_a_long_board_stands_upright_on_a_phone_until_it_is_turned(visitor):
    page = visitor("/practice/?game=rush-hour", **PHONE)
    deal(page, "1")
    expect(page.locator("#prompt")).to_contain_text("from top to bottom")
    page.set_viewport_size({"width": 640, "height": 360})
    expect(page.locator("#prompt")).to_contain_text("or drag a card")
    page.set_viewport_size(PHONE["viewport"])
    expect(page.locator("#prompt")).to_contain_text("from top to bottom")
    place(page, 0).press("ArrowDown")
    expect(place(page, 1)).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(place(page, 14)).to_be_focused()
    assert place(page, 1).bounding_box()["x"] == place(page, 0).bounding_box()["x"]

    expect(link(page, "Rules")).to_be_hidden()
    open_more(page)
    page.get_by_label("Turn the board").click()
    expect(link(page, "Rules")).to_be_hidden()
    expect(page.locator("#prompt")).to_contain_text("or drag a card")
    page.reload()
    cards(page)
    assert place(page, 1).bounding_box()["y"] == place(page, 0).bounding_box()["y"]
