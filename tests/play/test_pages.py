import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.challenges import dailies
from games.models import Attempt, Challenge
from games.players.models import Player
from tests.support.data import (
    WIN,
    attempt_by,
    browser_client,
    make_account,
    make_challenge,
    make_dailies,
)

pytestmark = pytest.mark.django_db


def test_looking_around_makes_no_guest_and_spends_no_attempt(client):
    make_challenge()
    for path in ("/", "/challenges/", "/challenges/cup/", "/practice/", "/live/", "/healthz"):
        assert client.get(path).status_code == 200
    assert client.get("/challenges/cup/play/").url == "/challenges/cup/"
    assert not Player.objects.exists()


def test_the_table_arrives_without_cards_and_with_the_clock_not_yet_running(client):
    cup = make_challenge()
    table = client.post("/challenges/cup/join/", follow=True)
    assert 'data-challenge="cup"' in table.text
    assert cup.deal not in table.text
    assert Player.objects.get().is_guest
    assert not Attempt.objects.exists()
    assert client.get("/challenges/cup/play/").url == "/challenges/cup/"


def test_joining_again_leads_back_to_the_attempt():
    attempt = attempt_by("Ada", make_challenge(), WIN[:2])
    response = browser_client(attempt.player).post("/challenges/cup/join/", follow=True)
    assert response.redirect_chain[-1][0] == f"/play/{attempt.pk}/"


def test_another_players_table_leads_to_watching(client):
    attempt = attempt_by("Ada", make_challenge())
    assert client.get(f"/play/{attempt.pk}/").url == f"/watch/{attempt.pk}/"


@pytest.mark.parametrize(
    ("closes_in", "left", "is_near"),
    [
        (timedelta(minutes=20, seconds=30), r"20:\d\d", True),
        (timedelta(hours=5, minutes=7, seconds=30), "5 h 7 min", False),
        (timedelta(days=6, hours=1), "6 days", False),
    ],
)
def test_wherever_a_ranked_attempt_can_start_has_a_countdown_and_a_deadline_that_is_near(
    client, closes_in, left, is_near
):
    cup = make_challenge()
    cup.closes_at = timezone.now() + closes_in
    cup.save()
    watch = attempt_by("Ada", cup).get_absolute_url()
    deadline = (
        f'<span class="near" (hidden)?>[^<]*<time datetime="{re.escape(cup.final_at.isoformat())}"'
    )
    for path in ("/", "/challenges/", "/challenges/cup/", watch):
        page = client.get(path).text
        assert re.search(f"Closes in <strong[^>]*>{left}</strong>", page), path
        assert re.findall(deadline, page) == ["" if is_near else "hidden"], path


def test_a_challenge_to_come_cannot_be_joined(client):
    make_challenge(opens_in=timedelta(hours=1))
    assert "/join/" not in client.get("/challenges/cup/").text
    response = client.post("/challenges/cup/join/")
    assert (response.status_code, "has not opened" in response.text) == (409, True)


def test_past_days_and_other_challenges_can_be_browsed(client):
    days = [make_dailies(dailies.today() - timedelta(days=ago)) for ago in (40, 39, 0)]
    for number in range(13):
        make_challenge(f"cup-{number}")
    first = client.get("/challenges/")
    second = client.get("/challenges/", {"cursor": first.context["next"]})
    assert [len(page.context["listings"]) for page in (first, second)] == [10, 3]

    oldest, month = days[0][0], first
    while earlier := month.context["earlier"]:
        month = client.get(f"/calendar/{earlier.year}/{earlier.month}/")
    assert oldest.get_absolute_url() in month.text
    page = client.get(oldest.get_absolute_url())
    assert "Play unranked" in page.text
    assert page.context["later"].day == oldest.day + timedelta(days=1)


def test_the_front_page_names_the_leader(client):
    cup = make_challenge()
    attempt_by("Quitter", cup, ["resign"])
    assert "Quitter" not in client.get("/").text
    attempt_by("Winner", cup, WIN)
    assert "<strong>59</strong>, <bdi>Winner</bdi>" in client.get("/").text


def test_names_and_titles_stay_text():
    markup = '"><img src=x>'
    cup = make_challenge(title=markup)
    player = make_account(markup, is_staff=True, is_superuser=True)
    attempt_by(player, cup, WIN)
    key = attempt_by(player, cup).pk
    paths = ["/", "/challenges/", "/challenges/cup/", "/live/", "/account/", f"/watch/{key}/"]
    paths += [f"/play/{key}/", "/account/sign-in/?next=/", "/admin/games/challenge/"]
    for path in paths:
        page = browser_client(player).get(path).text
        assert "&lt;img src=x&gt;" in page, path
        assert "<img src=x>" not in page, path


@pytest.mark.parametrize(
    ("path", "status", "says"),
    [
        ("/nowhere/", 404, "nothing at this address"),
        ("/challenges/none/", 404, "no such challenge"),
        ("/watch/none/", 404, "no such game"),
        ("/challenges/?cursor=nonsense", 400, "first page"),
    ],
)
def test_an_error_page_says_what_is_wrong(client, path, status, says):
    response = client.get(path)
    assert (response.status_code, says in response.text) == (status, True)


@pytest.mark.parametrize("path", ["/", "/api/v1/live"])
def test_an_unlisted_host_name_is_told_which_setting_to_change(client, path):
    response = client.get(path, headers={"Host": "cards.example"})
    assert (response.status_code, "SAMEDEAL_ALLOWED_HOSTS" in response.text) == (400, True)


def test_a_stranger_can_press_both_play_buttons_of_one_front_page(db):
    make_dailies()
    stranger = Client(enforce_csrf_checks=True)
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', stranger.get("/").text)[1]
    form = {"csrfmiddlewaretoken": token}
    for daily in Challenge.objects.all():
        assert stranger.post(f"/challenges/{daily.slug}/join/", form).status_code == 302
    assert Challenge.objects.count() == 2
