"""Whatever happens to the page, the line or the server, the attempt carries on."""

import json
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.lib import limits
from tests.browser.steps import button, cards, deal, fill_account_form, link, names_on, play, resign
from tests.support.clients import Bot, Socket, message_for
from tests.support.data import WIN
from tests.vectors import SOLUTIONS


@pytest.fixture
def cup(site, request):
    slug = request.node.name[5:55]
    site.create_challenge(slug, "maze", "1")
    return slug


def join(visitor, cup):
    page = visitor(f"/challenges/{cup}/")
    button(page, "Play").click()
    cards(page)
    return page


def expect_stored(page, moves):
    """Wait until the server has this many moves, as another tab would find."""
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.locator("#moves")).to_have_text(str(moves))
    assert cards(tab) == cards(page)
    return tab


def test_a_reload_and_a_second_tab_resume_the_attempt(site, visitor, cup):
    page = join(visitor, cup)
    play(page, WIN[:3])
    tab = expect_stored(page, 3)
    play(tab, WIN[3:5])
    expect(page.locator("#moves")).to_have_text("5")

    earlier = datetime.now(UTC) - timedelta(minutes=10)
    site.sql("UPDATE games_attempt SET started_at = ?", f"{earlier:%Y-%m-%d %H:%M:%S}")
    tab.close()
    page.goto(f"/challenges/{cup}/")
    link(page, "Continue").click()
    page.reload()
    expect(page.locator("#moves")).to_have_text("5")
    expect(page.locator("#clock")).to_contain_text("10:")


@pytest.mark.both_databases
def test_moves_made_while_the_server_restarts_arrive_afterwards(site, visitor, cup):
    page = join(visitor, cup)
    play(page, WIN[:2])
    site.kill()
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    play(page, WIN[2:5])
    site.serve()
    expect(page.locator("#connection")).to_be_hidden()
    expect_stored(page, 5)


def test_a_move_whose_answer_was_lost_counts_once(visitor, cup):
    lines = []

    def relay(line):
        server = line.connect_to_server()
        lines.append(line)
        if len(lines) == 1:
            server.on_message(lambda text: None if '"accepted"' in text else line.send(text))

    page = visitor(f"/challenges/{cup}/")
    page.route_web_socket("**/ws/play/*", relay)
    button(page, "Play").click()
    play(page, WIN[:2])
    expect_stored(page, 2).close()
    lines[0].close()
    play(page, WIN[2:4])
    expect_stored(page, 4)
    assert len(lines) == 2


@pytest.mark.both_databases
def test_moves_wait_out_a_locked_database(site, visitor, cup):
    page = join(visitor, cup)
    with site.write_lock():
        play(page, WIN[:2])
        expect(page.locator("#connection")).to_contain_text("cannot save")
        play(page, WIN[2:3])
    expect(page.locator("#connection")).to_be_hidden()
    expect_stored(page, 3)


def test_signing_up_in_another_tab_keeps_the_game_and_signing_out_leaves_it(visitor, cup):
    page = join(visitor, cup)
    play(page, WIN[:1])
    tab = page.context.new_page()
    tab.goto("/account/sign-up/")
    fill_account_form(tab, "Ada", "Sign up")
    expect(tab.get_by_text("Welcome, Ada.")).to_be_visible()
    play(page, WIN[1:3])
    expect_stored(page, 3)

    tab.goto("/account/")
    button(tab, "Sign out").click()
    expect(page.locator("#connection")).to_contain_text("no longer signed in")


@pytest.mark.both_databases
def test_the_players_own_row_stays_in_view_as_the_boards_fill(site, visitor, cup):
    page = join(visitor, cup)
    resign(page)
    link(page, "Compare scores").click()
    for _ in range(24):
        Bot(site.url).finish(cup, WIN)
    mine = page.locator("#by-moves .mine")
    expect(mine.locator(".place-number")).to_have_text("25")
    expect(mine).to_be_in_viewport()
    expect(names_on(page, "moves")).to_have_count(21)
    page.locator("#by-moves").get_by_role("link", name="Next").click()
    expect(names_on(page, "moves")).to_have_count(5)
    expect(names_on(page, "time")).to_have_count(21)


def refusal_as_too_fast(site):
    """The frame with which the real server refuses a first action that comes too fast."""
    bot = Bot(site.url)
    with bot.sit(bot.practise(seed="2")) as table:
        for _ in range(20):
            for _ in range(limits.MESSAGES_A_SOCKET.burst):
                table.send(message_for("undo", 1))
            for answer in [table.receive() for _ in range(limits.MESSAGES_A_SOCKET.burst)]:
                if answer["code"] == "rate_limited":
                    return json.dumps(answer)
    pytest.fail("The server refused nothing as too fast.")


def test_a_move_that_is_refused_as_too_fast_is_sent_again(site, visitor, cup):
    refusal, is_refusing = refusal_as_too_fast(site), True

    def relay(line):
        server = line.connect_to_server()
        line.on_message(
            lambda text: line.send(refusal) if is_refusing and "move" in text else server.send(text)
        )

    page = visitor(f"/challenges/{cup}/")
    page.route_web_socket("**/ws/play/*", relay)
    button(page, "Play").click()
    cards(page)
    play(page, WIN[:1])
    expect(page.locator("#connection")).to_contain_text("too fast")
    is_refusing = False
    expect(page.locator("#connection")).to_be_hidden()
    expect_stored(page, 1)


def test_a_tab_too_many_says_so_and_connects_once_there_is_room(site, visitor, cup):
    page = join(visitor, cup)
    cookies = "; ".join(f"{each['name']}={each['value']}" for each in page.context.cookies())
    with ExitStack() as tabs:
        for _ in range(limits.SOCKETS_A_PLAYER - 1):
            tabs.enter_context(Socket(page.url.replace("/play/", "/ws/play/"), {"Cookie": cookies}))
        last = page.context.new_page()
        last.goto(page.url)
        expect(last.locator("#connection")).to_contain_text("Close some tabs")
    expect(last.locator("#connection")).to_be_hidden()


def test_a_new_practice_deal_leaves_a_way_back_to_the_game_under_way(visitor):
    page = visitor("/practice/?game=maze")
    deal(page, "4")  # Seed 1 is the secret of this file's challenges.
    expect(link(page, "Back to your unfinished game")).to_be_hidden()
    play(page, SOLUTIONS["maze", "4"][:2])
    deal(page, "2")
    deal(page, "3")
    link(page, "Back to your unfinished game").click()
    expect(page.locator("#origin")).to_have_text("Seed: 4")
    expect(page.locator("#moves")).to_have_text("2")
