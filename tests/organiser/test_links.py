"""What the desk shows an organiser, and whether it leads anywhere."""

import html
import re
from datetime import timedelta
from urllib.parse import urljoin

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from games.accounts.merging import merge_guest
from games.accounts.personal_data import delete_account
from games.fair_play import moderation, rulings, screening
from games.models import Challenge, Ruling
from games.play import attempts
from games.players.guests import create_guest
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_become_final,
    make_account,
    make_challenge,
    make_race,
)

# These lead on without end, or only sort a list.
ENDLESS = re.compile(r"/desk/\d+/\d+/|\?(day|o|_facets)=|__exact=")


def broken_links(browser):
    """Follow every link on every page under /admin/."""
    waiting, seen, broken = ["/admin/"], {"/admin/": "the start"}, []
    while waiting:
        path = waiting.pop()
        page = browser.get(path, follow=True)
        if page.status_code != 200 or "Perhaps it was deleted" in page.text:
            broken.append(f"{path}, linked from {seen[path]}")
        elif page.request["PATH_INFO"].startswith("/admin/"):
            for link in re.findall(r'(?:<a [^>]*href|data-source)="([^"#]+)', page.text):
                link = urljoin(path, html.unescape(link)).removeprefix("http://testserver")
                if link not in seen and not ENDLESS.search(link):
                    seen[link] = path
                    waiting.append(link)
    assert any("/desk/review/" in each and len(each) > 25 for each in seen)
    return broken


@pytest.fixture
def troubled_site(organiser):
    """Rulings and flags about players, games and challenges, many of which have since gone."""
    cup, ada, guest = make_challenge(), make_account(), create_guest("Alias")
    first, copy, merged = (attempt_by(each, cup, WIN) for each in ("Gone", ada, guest))
    api_client(ada).get(f"/api/v1/attempts/{first.pk}")
    screening.screen_waiting()
    bob = make_account("Bob")
    make_race(ada, bob)
    attempts.start_practice(ada, "maze", private=True)
    for attempt in (first, merged):
        rulings.rule(organiser, attempt, Ruling.VOID)
    for player in (first.player, guest):
        moderation.rename(organiser, player, f"{player.name} 2")
    moderation.suspend(organiser, bob, void_results=True)
    assert copy.flags.filter(other_game=first).exists()
    merge_guest(guest, ada)
    delete_account(first.player)
    rulings.annul(organiser, make_challenge("dropped"), annulled=True)
    Challenge.objects.filter(slug="dropped").delete()
    make_challenge("soon", opens_in=timedelta(minutes=1))


def test_every_link_that_an_organiser_is_shown_opens(troubled_site, desk):
    assert broken_links(desk) == []


def test_so_does_every_link_for_one_who_may_only_use_the_desk(troubled_site):
    clerk = make_account("Clerk", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="organise"))
    assert broken_links(browser_client(clerk)) == []


def test_no_button_is_shown_that_would_be_forbidden(desk, organiser):
    own, boss = attempt_by(organiser, make_challenge(), ["resign"]), make_account(is_staff=True)
    for path in (f"review/{own.pk}", f"players/{boss.pk}", f"players/{organiser.pk}"):
        assert 'name="act"' not in desk.get(f"/admin/desk/{path}/").text


@pytest.mark.parametrize("page", ["review", "replay"])
def test_a_review_has_the_moves_at_once_and_the_findings_once_they_are_shown(desk, organiser, page):
    attempt = attempt_by(organiser, make_challenge(golf=True), WIN)
    text = desk.get(f"/{page}/{attempt.pk}/").text
    assert f'data-replay="{attempt.pk}"' in text
    assert ("shown after the close" in text, 'id="findings"' in text) == (True, False)
    assert desk.get(f"/api/v1/attempts/{attempt.pk}/review").status_code == 403
    let_become_final()
    assert 'id="findings"' in desk.get(f"/{page}/{attempt.pk}/").text


def test_a_titled_challenge_shows_its_game_times_and_link(desk):
    cup = make_challenge(title="Spring cup")
    page = desk.get(f"/admin/desk/challenges/{cup.pk}/").text
    assert "Maze · " in page
    assert cup.opens_at.isoformat() in page
    assert 'value="http://testserver/challenges/cup/"' in page
    opens = timezone.localtime(cup.opens_at)
    calendar = " ".join(desk.get(f"/admin/desk/{opens.year}/{opens.month}/").text.split())
    assert f"Spring cup</bdi> · Maze · {opens:%H:%M}" in calendar
