"""The whole competition, as four people in four browsers see it."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, cards, fill_account_form, link, names_on, play
from tests.vectors import SOLUTIONS

WIN = SOLUTIONS["maze", "2"]


@pytest.mark.both_databases
def test_two_players_race_a_staff_challenge_while_a_third_watches(site, visitor):
    # Staff create a challenge.
    staff = visitor(site.setup_link)
    fill_account_form(staff, "Organiser", "Create the admin")
    staff.locator(".model-challenge .addlink").click()
    staff.get_by_label("Game").select_option("Maze")
    staff.get_by_label("Title").fill("Friday cup")
    staff.get_by_label("Seed").fill("2")
    button(staff, "Save").click()
    expect(staff.get_by_text("This seed is guessable")).to_be_visible()
    button(staff, "Save").click()
    preview = cards(staff)
    shared = staff.get_by_label("Link to share").input_value()
    assert shared == f"{site.url}/challenges/friday-cup/"

    # Two players get the same cards.
    careful, quick = visitor("/account/sign-up/"), visitor("/account/sign-up/")
    for page, name in [(careful, "Careful"), (quick, "Quick")]:
        fill_account_form(page, name, "Sign up")
        page.goto(shared)
    boards = visitor(shared)
    button(careful, "Play").click()
    assert cards(careful) == preview
    play(careful, WIN[:2])

    # A third sees the score, and the cards only after giving up their own attempt.
    watcher = visitor()
    link(watcher, "Watch").click()
    link(watcher, "Careful").click()
    expect(watcher.locator("#moves")).to_have_text("2")
    expect(watcher.locator(".face-down")).to_have_count(54)
    button(watcher, "Give up and watch").click()
    button(watcher, "Yes, give it up").click()
    assert cards(watcher) == cards(careful)
    for page in (watcher, careful):
        expect(page.locator("#watchers")).to_have_text("1 watching")

    # One starts later and finishes sooner, but wastes two moves on an undo.
    button(quick, "Play").click()
    assert cards(quick) == preview
    play(quick, [WIN[0], "undo", *WIN])
    expect(quick.locator("#verdict")).to_contain_text("Won in 52 moves")
    expect(names_on(boards, "moves")).to_have_text(["Quick"])

    for count, move in enumerate(WIN[2:], start=3):
        play(careful, [move])
        expect(watcher.locator("#moves")).to_have_text(str(count))
        expect(watcher.locator(".moved")).to_have_attribute("data-card", move[:2])
    for page in (careful, watcher):
        expect(page.locator("#verdict")).to_contain_text("Won in 50 moves")
    assert cards(watcher) == cards(careful)
    expect(careful.locator("#ranks dd")).to_have_text(["1/2", "2/2"])

    # The boards, open all along, put them in different orders.
    expect(names_on(boards, "moves")).to_have_text(["Careful", "Quick"])
    expect(names_on(boards, "time")).to_have_text(["Quick", "Careful"])
    expect(boards.locator("#by-moves .moves")).to_have_text(["50", "52"])
    link(quick, "Compare scores").click()
    expect(quick.locator(".mine .place-number")).to_have_text(["2", "1"])
    assert site.run("verify_results").stdout.startswith("Attempts replayed: 2. Every result")
