import re

from playwright.sync_api import expect

from tests.browser.steps import button, card, cards, deal, link, place, play, resign
from tests.vectors import DEALS, MAZE_EXAMPLE, WHOLE_GAMES

YELLOW = "rgb(255, 216, 61)"


def marked(page):
    return set(cards(page, ".playable").split())


def example(visitor):
    page = visitor("/practice/?game=maze")
    button(page, "Example").click()
    assert cards(page) == MAZE_EXAMPLE["board"]
    return page


def test_the_practice_table_deals_on_arrival_and_afresh_each_time(visitor):
    page = visitor("/practice/?game=maze")
    expect(page.locator(".place")).to_have_count(54)
    expect(page.locator(".card")).to_have_count(48)

    deal(page, "007")
    seen = {cards(page)}
    assert seen == {next(case["board"] for case in DEALS if case["seed"] == "007")}
    for _ in range(2):
        origin = page.locator("#origin").inner_text()
        button(page, "Deal").click()
        expect(page.locator("#origin")).not_to_have_text(origin)
        seen.add(cards(page))
    assert len(seen) == 3

    deal(page, "5")
    link(page, "Watch").click()
    expect(page.locator(".listing li")).to_have_count(1)


def test_only_maze_has_an_example(visitor):
    page = visitor("/practice/?game=rush-hour")
    expect(page.locator("#dealer button")).to_have_text(["Deal", "Options"])


def test_a_bad_seed_is_explained_and_the_game_on_the_table_stays(visitor):
    page = example(visitor)
    expect(page.locator("#origin")).to_contain_text("reconstruction")
    button(page, "Options").click()
    page.get_by_label("Seed").fill("x" * 65)
    button(page, "Lay out the cards").click()
    expect(page.locator("#options-error")).to_contain_text("1 to 64 characters")
    assert cards(page) == MAZE_EXAMPLE["board"]


def test_a_gap_turns_yellow_and_takes_only_a_card_that_fits(visitor):
    page = example(visitor)
    place(page, 47).click()
    expect(place(page, 47)).to_have_css("background-color", YELLOW)
    card(page, "9S").click()
    expect(page.locator("#prompt")).to_have_text("That move is not possible!")
    expect(page.locator("#moves")).to_have_text("0")

    card(page, "AD").click()
    expect(place(page, 47)).to_have_attribute("data-card", "AD")
    expect(page.locator("#moves")).to_have_text("1")
    play(page, ["undo"])
    assert cards(page) == MAZE_EXAMPLE["board"]
    expect(button(page, "Undo")).to_be_disabled()
    expect(page.locator("#clock")).not_to_have_text("0:00")


def test_hint_marks_the_cards_for_any_gap_or_the_chosen_one(visitor):
    page = example(visitor)
    assert marked(page) == set()
    button(page, "Hint").click()
    assert marked(page) == {move[:2] for move in MAZE_EXAMPLE["legal"]}
    place(page, 8).click()
    assert marked(page) == {"5D", "JD"}
    button(page, "Hint").click()
    assert marked(page) == set()


def test_redeal_is_offered_only_when_no_move_is_left(visitor):
    case = WHOLE_GAMES[0]
    page = visitor("/practice/?game=rush-hour")
    deal(page, case["seed"])
    expect(button(page, "Redeal (3 left)")).to_be_disabled()
    play(page, case["actions"][: case["actions"].index("redeal") + 1])
    expect(button(page, "Redeal (2 left)")).to_be_disabled()
    assert cards(page) == case["after_redeals"][0]


def test_resigning_asks_first(visitor):
    page = example(visitor)
    button(page, "Resign").click()
    button(page, "Keep playing").click()
    play(page, MAZE_EXAMPLE["opening"][:1])
    resign(page)
    expect(place(page, 0)).to_be_disabled()


def test_one_click_joins_a_daily_and_it_fits_a_phone(visitor):
    page = visitor(viewport={"width": 360, "height": 640})
    page.get_by_role("region", name="Rush Hour").get_by_role("button", name="Play").click()
    expect(page.locator("#ranked")).to_be_visible()
    expect(page).to_have_url(re.compile(r"/play/\w+/$"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    resign(page)
    page.reload()
    expect(page.locator("#verdict")).to_have_text("Resigned")
    link(page, "Today").click()
    link(page, "Result").click()
    expect(button(page, "Share your result")).to_be_in_viewport()
    link(page, "Compare scores").click()
    button(page, "Play unranked").click()
    expect(page.locator("#unranked")).to_be_visible()
