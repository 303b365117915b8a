"""What a person does on the pages."""

from playwright.sync_api import expect

from tests.support.services import wait_for

PASSWORD = "a sound passphrase"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def place(page, number):
    return page.locator(f'.place[data-place="{number}"]')


def card(page, name):
    return page.locator(f'.place[data-card="{name}"]')


def cards(page, selector=".place"):
    """The cards on show in the server's notation, once there are some."""
    expect(page.locator(".board .card").first).to_be_attached()
    return page.locator(selector).evaluate_all(
        "places => places.map(place => place.dataset.card || '--').join(' ')"
    )


def play(page, actions):
    for action in actions:
        if ">" in action:
            name, to = action.split(">")
            place(page, to).click()
            card(page, name).click()
        else:
            before = page.locator("#moves").inner_text()
            page.locator(f"#{action}").click()
            expect(page.locator("#moves")).not_to_have_text(before)


def make_clicks_instant(page):
    """The page finds that no time passes between clicks, however slow the machine is."""
    page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")


def deal(page, seed):
    button(page, "Options").click()
    page.get_by_label("Seed").fill(seed)
    button(page, "Lay out the cards").click()
    expect(page.locator("#options-dialog")).to_be_hidden()
    expect(page.locator("#origin")).to_contain_text(f"Seed: {seed}")


def open_more(page):
    """On a phone, the table's lesser controls are behind its More button."""
    cards(page)
    if page.locator("#more").is_visible():
        page.locator("#more").click()


def resign(page):
    open_more(page)
    button(page, "Resign").click()
    button(page, "Yes, resign").click()
    expect(page.locator("#verdict")).to_have_text("Resigned")


def watch_for(page, selector):
    """Start watching for something that shows only briefly. The result waits until it has shown."""
    page.evaluate(
        """(selector) => {
            window.hasShown = false;
            const look = () => {
                window.hasShown ||= document.querySelector(selector)?.checkVisibility();
            };
            new MutationObserver(look).observe(document, {subtree: true, attributes: true});
        }""",
        selector,
    )
    return lambda: wait_for(lambda: page.evaluate("window.hasShown"))


def fill_account_form(page, name, submit):
    page.get_by_label("Name").fill(name)
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)
    button(page, submit).click()


def names_on(page, board):
    return page.locator(f"#by-{board} tbody bdi")
