"""The widest names, on a phone in Russian."""

from tests.browser.steps import PHONE
from tests.support.clients import Bot
from tests.vectors import SOLUTIONS

# The boards are redrawn live, so the name is found and measured in one step.
MEASURE = """(text) => {
    const names = [...document.querySelectorAll("#by-moves bdi")];
    const name = names.find((each) => each.textContent === text);
    return [name.getClientRects().length, name.closest(".who").offsetWidth];
}"""


def test_a_long_name_widens_no_page_and_has_room_on_a_board(site, visitor):
    site.create_challenge("cup", "rush-hour", "24")
    holder = Bot(site.url, "W" * 30)
    game = holder.join("cup")
    holder.finish("cup", SOLUTIONS["rush-hour", "24"])
    Bot(site.url, "Александра").finish("cup", SOLUTIONS["rush-hour", "24"])
    Bot(site.url, "Владислава").finish("cup", ["resign"])
    site.make_final("cup")
    page = visitor("/challenges/cup/", locale="ru-RU", **PHONE)
    assert "W" * 30 in page.locator(".par").inner_text()
    lines_on_the_podium, _ = page.evaluate(MEASURE, "Александра")
    lines, column_width = page.evaluate(MEASURE, "Владислава")
    assert (lines_on_the_podium, lines) == (1, 1)
    assert column_width > 130

    for path in ("challenges/cup", "challenges", f"players/{holder.id}", f"replay/{game}"):
        page.goto(f"/{path}/")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
