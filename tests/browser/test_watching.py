"""The live list and the watch page."""

from playwright.sync_api import expect

from tests.browser.steps import cards, link
from tests.support.clients import Bot
from tests.support.data import WIN


def test_the_live_list_stands_still_under_a_pressed_pointer(site, visitor):
    ada = Bot(site.url, "Ada")
    attempt = ada.practise()
    page = visitor("/live/")
    link(page, "Ada").hover()
    page.mouse.down()
    with ada.sit(attempt) as table:
        table.play(WIN[:1])
    with page.expect_response(lambda each: "/live/list/" in each.url and "1 move" in each.text()):
        pass
    page.evaluate("new Promise(requestAnimationFrame)")
    page.mouse.up()
    expect(page).to_have_url(f"/watch/{attempt}/")


def test_a_watcher_keeps_the_move_list_through_undos_of_moves_they_never_saw(site, visitor):
    player = Bot(site.url)
    attempt = player.practise()
    with player.sit(attempt) as table:
        table.play(WIN[:2])
        page = visitor(f"/watch/{attempt}/")
        cards(page)
        table.play([WIN[2], "undo", "undo", "undo"], first_seq=3)
    lines = page.locator("#move-list li")
    expect(lines).to_have_count(4)
    expect(lines.last).to_have_text("Undo: 8♥ (2-6) — 3-1")


def test_a_card_slides_from_the_place_that_it_left(site, visitor):
    player = Bot(site.url)
    attempt = player.practise()
    page = visitor(f"/watch/{attempt}/", reduced_motion="no-preference")
    cards(page)
    left = page.locator('[data-card="8H"]').bounding_box()
    page.evaluate(
        """() => {
            const { animate } = Element.prototype;
            Element.prototype.animate = function (...options) {
                animate.apply(this, options).pause();
            };
        }"""
    )
    with player.sit(attempt) as table:
        table.play(["8H>14"])
    start = page.locator('[data-place="14"][data-card="8H"] .face').bounding_box()
    assert [round(start[axis] - left[axis]) for axis in "xy"] == [0, 0]


def test_a_watch_page_turns_face_up_and_offers_the_replay_once_final(site, visitor):
    site.create_challenge("cup", "maze", "2")
    player = Bot(site.url)
    attempt = player.join("cup")
    player.finish("cup", ["resign"])
    page = visitor(f"/watch/{attempt}/")
    expect(page.locator("#verdict")).to_have_text("Resigned")
    expect(page.locator(".card")).to_have_count(0)
    expect(link(page, "Review the game")).to_be_hidden()
    site.make_final("cup")
    cards(page)
    expect(page.locator("#veil")).to_be_hidden()
    expect(link(page, "Review the game")).to_be_visible()
