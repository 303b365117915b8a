import pytest

from tests.support.data import attempt_by, browser_client, make_account, make_challenge


@pytest.fixture
def admin(db):
    attempt_by("Işık Ёж", make_challenge(title="Весенний кубок (50%) ΛΟΓΟΣ"))
    attempt_by("Bob", make_challenge("other", title="Autumn"))
    return browser_client(make_account("Boss", is_staff=True, is_superuser=True))


@pytest.mark.parametrize(
    ("page", "words", "count"),
    [
        *(("games/challenge", each, 1) for each in ("весенний", "КУБОК", "(50%)", "λογος", "AUT")),
        *(("games/challenge", each, 0) for each in ("осенний", ".", "[", "\\", "5_")),
        ("games/attempt", "ёЖ", 1),
        ("games/attempt", "весенний", 1),
        ("players/player", "IŞIK", 1),
        ("players/player", "ЁЖ", 1),
    ],
)
def test_the_admins_search_ignores_case_in_any_alphabet(admin, page, words, count):
    assert admin.get(f"/admin/{page}/", {"q": words}).context["cl"].result_count == count


def test_the_desks_search_does_too(admin):
    found = admin.get("/admin/desk/players/", {"name": "IŞIK ЁЖ"}).context["players"]
    assert [each.name for each in found] == ["Işık Ёж"]
