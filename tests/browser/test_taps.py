"""No order or speed of taps makes a move that the player did not mean."""

import pytest
from playwright.sync_api import expect

from games.engine import GAMES
from games.learning.guides import guide_to
from tests.browser.steps import PHONE, button, card, cards, deal, make_clicks_instant, place
from tests.vectors import SOLUTIONS

MAZE = SOLUTIONS["maze", "4"]
# A step is the thing to tap, and whether the tap comes at once, as the second of a double tap.
GAP, CARD, AGAIN = ("gap", False), ("card", False), ("same", True)
ORDERS = {
    "gap, card": [GAP, CARD],
    "card, gap": [CARD, GAP],
    "double taps: gap, card": [GAP, AGAIN, CARD, AGAIN],
    "double taps: card, gap": [CARD, AGAIN, GAP, AGAIN],
}
# This plays in the page, on a clock of its own, and gives the moves that went wrong.
PLAY = """({moves, orders, pause}) => {
    const find = (key, value) => document.querySelector(`#board [data-${key}="${value}"]`);
    window.now ??= performance.now();
    performance.now = () => window.now;
    return moves.filter((move, index) => {
        const [name, to] = move.split(">");
        const places = { card: find("card", name), gap: find("place", to) };
        for (const [what, isAtOnce] of orders[index % orders.length]) {
            window.now += isAtOnce ? 350 : pause;
            (places.same = places[what]).click();
        }
        const isAnyChosen = document.querySelector('#board [aria-pressed="true"]');
        return places.gap.dataset.card !== name || isAnyChosen;
    });
}"""


def maze(visitor, seed="4", **options):
    page = visitor("/practice/?game=maze", reduced_motion="no-preference", **options)
    deal(page, seed)
    cards(page)
    return page


def test_every_order_at_every_speed_makes_just_the_moves_that_were_meant(visitor):
    page = visitor("/practice/?game=maze")
    cases = [([order], pause) for order in ORDERS.values() for pause in (100, 1000)]
    for orders, pause in [*cases, (list(ORDERS.values()), 60_000)]:
        deal(page, "4")
        expect(page.locator("#moves")).to_have_text("0")
        wrong = page.evaluate(PLAY, {"moves": MAZE[:12], "orders": orders, "pause": pause})
        assert (wrong, page.locator("#moves").inner_text()) == ([], "12"), (orders, pause)


def moves_of_lesson(game):
    return [str(action) for action in guide_to(GAMES[game]).lesson().actions]


def test_the_lessons_are_won_in_either_order(visitor):
    page = visitor()
    for game in ("rush-hour", "maze", "mini-maze", "classic-maze"):
        for order in ([GAP, CARD], [CARD, GAP]):
            page.goto(f"/lesson/{game}/")
            cards(page)
            moves = moves_of_lesson(game)
            assert page.evaluate(PLAY, {"moves": moves, "orders": [order], "pause": 1000}) == []
            expect(page.locator("#result")).to_be_visible()


def test_a_card_that_fits_the_gap_it_left_goes_back_only_if_that_gap_is_tapped(visitor):
    page = maze(visitor, "3")
    there, back = "AS>29", "AS>10"  # Each is the card's only move at the time.
    assert page.evaluate(PLAY, {"moves": [there], "orders": [[CARD, GAP]], "pause": 1000}) == []
    page.evaluate(PLAY, {"moves": [there], "orders": [[CARD]], "pause": 1000})
    expect(card(page, there[:2])).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#moves")).to_have_text("1")
    assert page.evaluate(PLAY, {"moves": [back], "orders": [[GAP]], "pause": 1000}) == []
    expect(page.locator("#moves")).to_have_text("2")
    quickly = {"moves": [there, back], "orders": [[GAP, CARD]], "pause": 100}
    place(page, 0).press("Escape")
    assert page.evaluate(PLAY, quickly) == []


@pytest.mark.parametrize("options", [{}, PHONE], ids=["mouse", "finger"])
def test_a_real_double_tap_leaves_no_gap_chosen(visitor, options):
    page = maze(visitor, **options)
    make_clicks_instant(page)
    name, to = MAZE[0].split(">")
    origin = place(page, card(page, name).get_attribute("data-place"))
    place(page, to).click()
    if options:
        origin.tap()
        origin.tap()
    else:
        origin.dblclick()
    expect(page.locator("#moves")).to_have_text("1")
    expect(page.locator('#board [aria-pressed="true"]')).to_have_count(0)


def test_advice_survives_a_tap_on_its_gap_and_is_followed_in_either_order(visitor):
    page = visitor("/lesson/maze/")
    first, second, *_ = moves_of_lesson("maze")
    cards(page)
    for move, order in [(first, [GAP, CARD]), (second, [CARD, GAP])]:
        button(page, "Show me").click()
        page.evaluate(PLAY, {"moves": [move], "orders": [[GAP]], "pause": 1000})
        expect(page.locator(".playable")).to_have_attribute("data-card", move[:2])
        assert page.evaluate(PLAY, {"moves": [move], "orders": [order], "pause": 1000}) == []
