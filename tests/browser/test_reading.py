"""What the table shows about a position, the result screen, replays and the TV."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, button, card, cards, deal, link, place, play, resign
from tests.support.clients import Bot
from tests.support.data import WIN
from tests.vectors import MAZE_EXAMPLE, SOLUTIONS, WHOLE_GAMES


def test_a_replay_of_each_game_ends_on_its_board(site, visitor):
    page, bot = visitor(), Bot(site.url)
    for case in {case["game"]: case for case in WHOLE_GAMES}.values():
        attempt = bot.practise(case["game"], case["seed"])
        with bot.sit(attempt) as table:
            table.play(case["actions"])
        page.goto(f"/replay/{attempt}/")
        cards(page)
        page.get_by_role("slider").fill(str(len(case["actions"])))
        assert cards(page) == case["board"]


def test_runs_dead_gaps_and_neighbours_are_marked(visitor):
    page = visitor("/lesson/rush-hour/")
    expect(page.locator(".settled")).to_have_count(24)
    expect(page.locator(".dead")).to_have_attribute("aria-label", "dead gap, 3-12")
    card(page, "QD").click()
    assert (cards(page, ".before"), cards(page, ".after")) == ("JD", "KD")

    page.goto("/lesson/maze/")
    expect(page.locator(".ring-link")).to_have_text(["2", "3", "4", "5", "6", "1"])
    place(page, 0).click()
    assert cards(page, ".anchor") == "2S 8C"


def test_the_move_list_survives_a_reload(visitor):
    page = visitor("/practice/?game=maze")
    button(page, "Example").click()
    cards(page)
    play(page, [*MAZE_EXAMPLE["opening"][:2], "undo"])
    listed = ["A♦ (1-4) — 6-3", "7♠ (3-7) — 1-4", "Undo: 7♠ (1-4) — 3-7"]
    expect(page.locator("#move-list li")).to_have_text(listed)
    page.wait_for_url("**/play/*/")
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.locator("#move-list li")).to_have_text(listed)


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", 1), ("reduce", 0)])
def test_a_card_slides_unless_motion_is_reduced_and_makes_no_sound_unasked(visitor, motion, slides):
    page = visitor("/lesson/maze/", reduced_motion=motion)
    cards(page)
    count_effects = """([gap, card]) => {
        let tones = 0;
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;
        document.querySelector(`[data-place="${gap}"]`).click();
        document.querySelector(`[data-card="${card}"]`).click();
        const face = document.querySelector(`[data-card="${card}"] .face`);
        return [face.getAnimations().length, tones];
    }"""
    assert page.evaluate(count_effects, [14, "3H"]) == [slides, 0]
    button(page, "Settings and keys").click()
    page.get_by_label("Sound").check()
    button(page, "Close").click()
    assert page.evaluate(count_effects, [18, "7H"])[1] > 0


def test_the_four_colour_deck_is_remembered(visitor):
    def colours():
        cards(page)
        return page.locator(".card .face").evaluate_all(
            "faces => new Set(faces.map(face => getComputedStyle(face).color)).size"
        )

    page = visitor("/practice/")
    deal(page, "1")
    assert colours() == 2
    button(page, "Settings and keys").click()
    page.get_by_label("A colour for each suit").check()
    page.reload()
    assert colours() == 4


def test_a_result_is_shared_and_two_replays_are_compared(site, visitor):
    site.create_challenge("cup", "maze", "1")
    Bot(site.url, "Bob").finish("cup", [WIN[0], "undo", *WIN])
    page = visitor(
        "/challenges/cup/",
        permissions=["clipboard-read", "clipboard-write"],
        viewport=PHONE["viewport"],
    )
    button(page, "Play").click()
    play(page, WIN)
    expect(page.locator("#ranks dd")).to_have_text(["1/2", "2/2"])
    expect(page.locator("#percentile")).to_have_text("Better than 100% of the others.")
    expect(button(page, "Share your result")).to_be_in_viewport()
    button(page, "Share your result").click()
    expect(button(page, "Copied")).to_be_visible()
    assert "59 moves" in page.evaluate("navigator.clipboard.readText()")

    site.make_final("cup")
    link(page, "Review the game").click()
    button(page, "Show side by side").click()
    expect(page.locator(".count")).to_have_text("0/61")
    page.get_by_role("slider").fill("59")
    expect(page.locator("[data-replay]").first.locator(".settled")).to_have_count(48)
    assert page.locator("[data-replay]").last.locator(".settled").count() < 48
    button(page, "Play the moves").click()
    expect(page.locator(".settled")).to_have_count(96)
    page.get_by_label("by the clock").check()
    expect(page.locator(".count")).not_to_have_text("61/61")


def test_the_tv_finds_a_game_by_itself(site, visitor):
    site.sql("UPDATE games_attempt SET active_at = '2020-01-01 00:00:00'")
    page = visitor("/tv/")
    expect(page.locator("h1")).to_contain_text("Nobody is playing")
    star = Bot(site.url, "Star")
    with star.sit(star.practise(seed="1")) as table:
        expect(page.locator("h1")).to_have_text("Star")
        table.play(WIN[:9])
        expect(page.locator("#moves")).to_have_text("9")


def test_the_countdown_gives_the_readers_time_and_the_page_reloads_at_its_end(visitor):
    page = visitor(timezone_id="Asia/Kolkata")
    expect(page.locator(".habit .countdown")).to_contain_text("at 05:30.")
    page.clock.install()
    page.reload()
    expect(page.locator(".habit time")).to_have_text(["05:30", "06:00"])
    left_ms = int(page.locator(".habit [role=timer]").get_attribute("data-countdown"))
    page.clock.fast_forward(max(0, left_ms - 1_800_000))
    expect(page.locator(".habit").get_by_text("Games must finish by 06:00.")).to_be_visible()
    with page.expect_event("load"):
        page.clock.fast_forward("30:06")


def test_a_phone_shows_one_board_and_keeps_the_choice_as_results_come_in(site, visitor):
    site.create_challenge("switch", "maze", "2")
    Bot(site.url, "First").finish("switch", ["resign"])
    page = visitor("/challenges/switch/", **PHONE)
    expect(page.locator("#by-moves")).to_be_visible()
    expect(page.locator("#by-time")).to_be_hidden()
    page.locator("label", has_text="Fastest").tap()
    Bot(site.url, "Winner").finish("switch", SOLUTIONS["maze", "2"])
    expect(page.locator("#by-time .podium bdi")).to_be_visible()
    expect(page.locator("#by-moves")).to_be_hidden()
    page.set_viewport_size({"width": 1440, "height": 900})
    expect(page.locator("#by-moves .podium bdi")).to_be_visible()


def test_a_result_leads_through_the_days_deals_and_fits_a_phone_held_sideways(visitor):
    page = visitor(**{**PHONE, "viewport": {"width": 640, "height": 360}})
    page.get_by_role("region", name="Rush Hour").get_by_role("button", name="Play").click()
    cards(page)
    resign(page)
    expect(page.locator("#reached")).to_contain_text("of 48 in order · 0 moves · ")
    expect(button(page, "Share your result")).to_be_in_viewport(ratio=1)
    button(page, "Next daily: Maze").click()
    expect(page.locator(".place")).to_have_count(54)
    expect(page.locator("#ranked")).to_be_visible()
    resign(page)
    button(page, "Try this deal again, unranked").click()
    expect(page.locator("#unranked")).to_be_visible()
    page.goto("/")
    expect(page.locator("h1")).to_have_text("All done for today")
