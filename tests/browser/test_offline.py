"""The installed app. To take the network away, these tests stop the server."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from games.engine import GAMES, Command, Position, format_board, parse_action
from games.learning.guides import guide_to
from tests.browser.steps import (
    PHONE,
    button,
    cards,
    deal,
    fill_account_form,
    link,
    open_more,
    place,
    play,
    resign,
)
from tests.support.processes import Installation, wait_for
from tests.vectors import MAZE_EXAMPLE, SOLUTIONS

APP = {"service_workers": "allow", "reduced_motion": "reduce"}
WIN = SOLUTIONS["maze", "4"]
CLICK_THROUGH = """(moves) => moves.forEach((move) => {
    const [card, to] = move.split(">");
    document.querySelector(`[data-place="${to}"]`).click();
    document.querySelector(`[data-card="${card}"]`).click();
})"""
EVERYTHING_KEPT = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    const texts = (await cache.matchAll()).map((response) => response.text());
    return [...(await Promise.all(texts)), JSON.stringify(localStorage)].join();
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("site") / "data").migrated() as installation:
        installation.environment["SAMEDEAL_ALLOWED_HOSTS"] = "cards.test"
        installation.serve()
        installation.shell("from tests.support import data; data.make_dailies()")
        yield installation
        assert "Traceback" not in installation.output, installation.output


@contextmanager
def stopped(site, page, **next_release):
    """The browser's own cache is emptied too, so that only the service worker can answer."""
    wait_for(lambda: page.evaluate("navigator.serviceWorker.controller?.state") == "activated")
    assert "Traceback" not in site.output, site.output
    site.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    try:
        yield
    finally:
        site.serve(**next_release)


def seed_on(page):
    cards(page)
    return page.locator("#origin").text_content().removeprefix("Seed: ")


def counts(site):
    return site.sql("SELECT (SELECT count(*) FROM players_player), count(*) FROM games_attempt")[0]


def test_every_game_and_lesson_works_offline_until_a_new_release_takes_over(site, visitor):
    page, before = visitor(**APP, **PHONE), counts(site)
    with stopped(site, page, SAMEDEAL_DAILY_GAMES="maze"):
        page.goto("/")
        expect(page.locator("main")).to_contain_text("Dailies and all other ranked play need it")
        link(page, "Practise: Addiction").click()
        deal(page, "1")
        redealt = Position.start(GAMES["addiction"], "1").apply(Command.REDEAL)
        page.locator("#redeal").click()
        button(page, "Yes, redeal").click()
        page.reload()
        assert cards(page) == format_board(redealt.board)

        for name, game in GAMES.items():
            page.goto(f"/practice/?game={name}")
            position = redealt if name == "addiction" else Position.start(game, seed_on(page))
            assert cards(page) == format_board(position.board)
            while not position.legal_moves():
                origin = page.locator("#origin").text_content()
                button(page, "Deal").click()
                expect(page.locator("#origin")).not_to_have_text(origin)
                position = Position.start(game, seed_on(page))
            move = position.legal_moves()[0]
            play(page, [str(move)])
            page.reload()
            assert cards(page) == format_board(position.apply(move).board)
            if position.apply(move).can_undo:  # A random deal may be lost in one move.
                play(page, ["undo"])
                assert cards(page) == format_board(position.board)
            page.goto(f"/lesson/{name}/")
            assert cards(page) == format_board(guide_to(game).lesson().board)

        page.goto("/lesson/maze/")
        first, *rest = map(str, guide_to(GAMES["maze"]).lesson().actions)
        play(page, [first])
        page.reload()
        play(page, rest)
        link(page, "Practise").click()
        button(page, "Example").click()
        expect(page.locator("#origin")).to_contain_text("reconstruction")
        assert cards(page) == MAZE_EXAMPLE["board"]
        button(page, "Options").click()
        page.get_by_text("Type or paste a layout").click()
        page.locator("#layout").fill(MAZE_EXAMPLE["board"])
        button(page, "Lay out the cards").click()
        expect(page.locator("#options-error")).to_contain_text("needs the network")
        page.locator("#layout").clear()
        page.keyboard.press("Escape")

        deal(page, "4")
        dealt = cards(page)
        play(page, WIN[:1])
        open_more(page)
        button(page, "Restart").click()
        button(page, "Yes, restart").click()
        expect(page.locator("#moves")).to_have_text("0")
        assert cards(page) == dealt
        page.evaluate(CLICK_THROUGH, WIN)
        expect(page.locator("#verdict")).to_contain_text(f"{len(WIN)} moves")
        page.reload()
        expect(page.locator("#verdict")).to_contain_text(f"{len(WIN)} moves")
        expect(page.locator("#review")).to_be_hidden()

        page.goto("/")
        [old_cache] = page.evaluate("caches.keys()")

    expect(button(page, "Play").first).to_be_visible()
    assert counts(site) == before
    wait_for(lambda: old_cache not in page.evaluate("caches.keys()"))
    first_game = """async () => (await (await caches.match("/practice/")).text())"""
    assert 'data-game="maze"' in page.evaluate(first_game)


def test_a_game_begun_online_is_won_offline_and_ranked_play_waits(site, visitor):
    page = visitor("/account/sign-up/", **APP)
    fill_account_form(page, "Zebedee", "Sign up")
    home, ranked = page.context.new_page(), page.context.new_page()
    ranked.goto("/")
    button(ranked, "Play").first.click()
    cards(ranked)
    site.create_challenge("later", "maze", "9")
    home.goto("/challenges/later/")
    page.goto("/practice/?game=maze")
    deal(page, "4")
    address, result = page.url, "SELECT status, moves FROM games_attempt WHERE seed = '4'"
    play(page, WIN[:2])
    wait_for(lambda: site.sql(result) == [("playing", 2)])

    with stopped(site, page):
        ranked.reload()
        button(home, "Play").click()
        for tab in (ranked, home):
            expect(tab.get_by_role("heading", level=1)).to_have_text("You are offline")
            tab.close()
        play(page, WIN[2:4])
        expect(page.locator("#offline-note")).to_contain_text("will be sent later")
        page.reload()
        expect(page.locator("#moves")).to_have_text("4")
        play(page, ["undo"] * 3)
        page.evaluate(CLICK_THROUGH, WIN[1:])
        expect(page.locator("#verdict")).to_contain_text(f"{len(WIN)} moves")
    expect(page.locator("#review")).to_be_visible()
    wait_for(lambda: site.sql(result) == [("won", len(WIN))])
    expect(page).to_have_url(address)

    # Nothing of this player's is left for the browser's next user.
    attempt = address.split("/")[-2]
    page.goto("/")  # This page is rendered once for many players.
    page.goto("/account/")
    assert attempt in page.evaluate(EVERYTHING_KEPT)
    button(page, "Sign out").click()
    expect(link(page, "Sign in")).to_be_visible()
    page.wait_for_load_state()
    assert re.findall(f"Zebedee|{attempt}", page.evaluate(EVERYTHING_KEPT)) == []


def test_arriving_stores_nothing_until_the_first_move(site, visitor):
    players, games = before = counts(site)
    page = visitor("/practice/?game=maze")
    start = Position.start(GAMES["maze"], seed_on(page))
    page.reload()
    page.wait_for_load_state("networkidle")
    assert (cards(page), counts(site)) == (format_board(start.board), before)
    expect(page.locator("#clock")).to_have_text("0:00")

    button(page, "Options").click()
    page.get_by_label("Deal privately").check()
    page.keyboard.press("Escape")
    move = str(start.legal_moves()[0])
    play(page, [move])
    stored = "SELECT board, private FROM games_attempt WHERE seed = ?"
    after = format_board(start.apply(parse_action(move)).board)
    wait_for(lambda: site.sql(stored, start.seed) == [(after, True)])
    assert counts(site) == (players + 1, games + 1)
    expect(page).to_have_url(re.compile(r"/play/\w+/$"))


def test_nothing_is_installed_between_the_home_page_and_the_end_of_a_daily(visitor):
    page = visitor("about:blank", **APP)
    page.clock.install(time=0)
    page.clock.pause_at(10**6)
    page.goto("/")
    button(page, "Play").first.click()
    cards(page)
    page.clock.run_for(6000)
    page.clock.resume()
    place(page, 0).click()
    registrations = "async () => (await navigator.serviceWorker.getRegistrations()).length"
    assert page.evaluate(registrations) == 0
    resign(page)
    page.clock.run_for(6000)
    wait_for(lambda: page.evaluate(registrations) == 1)


def test_on_plain_http_there_is_no_worker_and_practice_works(site, visitor):
    page = visitor(f"http://cards.test:{site.port}/practice/?game=maze", **APP)
    assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    start = Position.start(GAMES["maze"], seed_on(page))
    play(page, [str(start.legal_moves()[0])])
    wait_for(lambda: site.sql("SELECT seq FROM games_attempt WHERE seed = ?", start.seed) == [(1,)])
    page.reload()
    expect(page.locator("#moves")).to_have_text("1")
