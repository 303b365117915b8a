"""A whole tournament, as its host and its players meet it."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, button, cards, link, play, resign
from tests.support.data import WIN


def enter(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Enter the tournament").click()
    expect(page.locator("#standings .mine")).to_contain_text(name)


@pytest.mark.both_databases
def test_a_league_a_cut_and_a_live_final(site, visitor):
    site.stock_up(2)
    host = visitor("/clubs/", timezone_id="Asia/Tokyo")
    host.locator("#club-name").fill("Night Owls")
    host.locator(".fields button").click()
    link(host, "New tournament").click()
    expect(host.get_by_label("Finalists")).to_be_hidden()
    host.get_by_text("League and final").click()
    host.get_by_label("Title").fill("Autumn Cup")
    host.get_by_label("Game").select_option("Maze")
    host.get_by_label("Rounds", exact=True).fill("1")
    host.get_by_label("Finalists").fill("2")
    host.get_by_label("The final starts").fill("2087-04-03T19:00")
    button(host, "Make the tournament").click()

    address = host.get_by_label("Invitation link").input_value()
    ann, bob, cat = visitor(address), visitor(address, **PHONE), visitor(address)
    for page, name in ((ann, "Ann"), (bob, "Bob"), (cat, "Cat")):
        enter(page, name)
    expect(cat.locator("#now time").last).to_have_attribute("datetime", "2087-04-03T10:00:00+00:00")
    link(host, "Change: Round 2").click()
    expect(host.get_by_label("Opens")).to_have_value("2087-04-03T19:00")
    host.get_by_label("Opens").fill("")
    button(host, "Save").click()

    for page, moves in ((ann, 6), (bob, 1)):
        button(page, "Play").click()
        play(page, WIN[:moves])
        resign(page)
        link(page, "The table, and what comes next").click()
    expect(cat.locator("#standing")).to_contain_text("more points to make the cut")
    expect(host.locator("#not-played-1 li")).to_have_text(["Cat"])
    button(host, "End the round").click()
    button(host, "Yes").click()
    expect(cat.locator("#standing")).to_contain_text("You did not make the cut")

    expect(host.locator("#now")).to_contain_text("Everyone is here.")
    button(host, "Start the round").click()
    assert cards(ann) == cards(bob)  # They had only to be there.
    for page, moves in ((ann, 1), (bob, 6)):
        play(page, WIN[:moves])
        resign(page)
    link(ann, "See the podium").click()
    expect(ann.locator("h1")).to_have_text("Bob")
    expect(cat.locator(".steps li p")).to_have_text(["Bob", "Ann"])
