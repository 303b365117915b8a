"""The widest names, on a phone in Russian."""

from tests.browser.steps import PHONE
from tests.support.clients import Bot
from tests.vectors import SOLUTIONS


def test_a_long_name_widens_no_page_and_has_room_on_a_board(site, visitor):
    site.create_challenge("cup", "rush-hour", "24")
    holder = Bot(site.url, "W" * 30)
    game = holder.join("cup")
    holder.finish("cup", SOLUTIONS["rush-hour", "24"])
    Bot(site.url, "Александра").finish("cup", SOLUTIONS["rush-hour", "24"])
    site.make_final("cup")
    page = visitor("/challenges/cup/", locale="ru-RU", **PHONE)
    assert "W" * 30 in page.locator(".par").inner_text()
    name = page.locator("#by-moves bdi", has_text="Александра")
    assert name.evaluate("name => name.getClientRects().length") == 1
    assert page.locator("#by-moves thead .who").bounding_box()["width"] > 130

    for path in ("challenges/cup", "challenges", f"players/{holder.id}", f"replay/{game}"):
        page.goto(f"/{path}/")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
