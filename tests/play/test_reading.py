"""Reading does not write, so that what is read can be cached."""

import json
import re
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.challenges.eligibility import record_sighting
from games.jobs import scheduler
from games.models import Review, Sighting, Viewing
from games.players.guests import create_guest
from tests.support.data import (
    WIN,
    attempt_by,
    browser_client,
    let_pass,
    make_account,
    make_challenge,
    make_race,
)

# On PostgreSQL, a download reads its rows through a cursor.
READ = re.compile(r"\s*(DECLARE \S+ NO SCROLL CURSOR (WITH HOLD )?FOR )?SELECT")
PAGES = [
    *("/", "/challenges/", "/challenges/cup/", "/challenges/cup/boards/", "/challenges/cup/play/"),
    *("/challenges/cup/boards/moves.csv", "/live/", "/tv/", "/calendar/", "/standings/"),
    *("/races/", "/account/", "/account/data/", "/api/v1/challenges/cup/leaderboard"),
    *("/watch/{attempt}/", "/play/{attempt}/", "/report/result/{attempt}/", "/players/{player}/"),
]


@contextmanager
def no_writes():
    with CaptureQueriesContext(connection) as queries:
        yield
    assert queries
    assert [each["sql"] for each in queries if not READ.match(each["sql"])] == []


@pytest.mark.parametrize("minutes", [0, 91], ids=["open", "final, with attempts overdue"])
def test_no_page_writes(db, minutes):
    cup, ada = make_challenge(), make_account()
    attempt_by(ada, cup, ["resign"])
    attempt_by(ada, cup)
    bobs = attempt_by("Bob", cup, WIN[:3])
    make_race(ada, bobs.player)
    let_pass(minutes=minutes)
    browser = browser_client(ada)
    with no_writes():
        for page in PAGES:
            address = page.format(attempt=bobs.pk, player=bobs.player_id)
            response = browser.get(address, follow=True)
            assert (response.status_code, bool(response.getvalue())) == (200, True), page


def test_an_overdue_attempt_reads_as_the_scheduler_then_stores_it(client, db):
    attempt = attempt_by("Ada", make_challenge(), WIN[:3])
    race, _ = make_race(create_guest("Bob"), create_guest("Cat"))
    let_pass(minutes=91)
    addresses = [f"/api/v1/attempts/{attempt.pk}", f"/api/v1/races/{race.pk}"]
    with no_writes():
        before = [client.get(each).json() for each in addresses]
        assert client.get("/challenges/cup/proof.json").status_code == 403
        assert "moves_rank" not in client.get(f"/results/{attempt.pk}/").context
    assert before[0]["state"]["status"] == "expired"
    scheduler.tick()
    assert [client.get(each).json() for each in addresses] == before
    assert client.get(f"/results/{attempt.pk}/").context["moves_rank"] == 1
    assert (
        json.loads(client.get("/challenges/cup/proof.json").getvalue())["games"][0]["status"]
        == "expired"
    )


@pytest.mark.parametrize(
    ("route", "actions"),
    [
        ("live", WIN[:3]),
        ("attempts/{}", WIN[:3]),
        ("attempts/{}/replay", WIN[:3]),
        ("attempts/{}/review", ["resign"]),
    ],
)
def test_each_route_that_sends_secret_cards_records_it_once(db, route, actions):
    cup, staff = make_challenge(), make_account(is_staff=True)
    attempt = attempt_by("Bob", cup, actions)
    Review.objects.create(attempt=attempt, points=[[None, 0, False, None]])
    record_sighting(staff, cup, Sighting.How.PREVIEWED)
    browser, address = browser_client(staff), f"/api/v1/{route.format(attempt.pk)}"
    answer = browser.get(address).text
    assert attempt.board in answer or attempt.deal in answer
    assert list(Viewing.objects.values_list("viewer", "attempt")) == [(staff.pk, attempt.pk)]
    with no_writes():
        browser.get(address)
