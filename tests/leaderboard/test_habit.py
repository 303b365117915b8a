"""What brings a player back: today's deals, the archive's calendar, badges and the profile."""

import re
from datetime import date, timedelta

import pytest

from games.analysis import pars
from games.challenges import dailies
from games.play import attempts
from leaderboard.profiles.badges import Month, months_of
from leaderboard.profiles.trends import trend
from tests.leaderboard.games import play_daily, practise, with_detours
from tests.support.data import (
    WIN,
    attempt_by,
    browser_client,
    let_become_final,
    make_account,
    make_challenge,
    make_dailies,
    play,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return make_account()


def test_the_home_page_says_what_is_done_and_what_is_left(ada):
    def heading():
        return re.search("<h1>(.*)</h1>", browser_client(ada).get("/").text)[1]

    rush_hour, maze = make_dailies()
    assert heading() == "Everyone gets the same deal."
    started = attempt_by(ada, maze)
    assert heading() == "2 deals left today"
    assert browser_client(ada).get("/").context["suggested"].challenge == maze
    play(started, ["resign"])
    assert heading() == "1 deal left today"
    attempt_by(ada, rush_hour, ["resign"])
    assert heading() == "All done for today"


def test_a_finished_dailys_result_is_one_tap_away(ada):
    won = play_daily(ada, 0)
    attempt_by(ada, won.challenge)
    for path in ("/", "/calendar/", won.challenge.get_absolute_url()):
        assert f'href="/play/{won.pk}/"' in browser_client(ada).get(path).text, path
        assert f"/play/{won.pk}/" not in browser_client(make_account(path)).get(path).text


def test_the_solvers_words_stay_off_a_newcomers_pages(client):
    daily = play_daily("Bob", 0).challenge
    pars.record("maze", daily.deal, None, lower_bound=59)
    for path in ("/", "/challenges/", daily.get_absolute_url()):
        assert not re.search("(?i)proven|best known|estimate", client.get(path).text), path


@pytest.mark.parametrize(("winners", "steps"), [(0, 0), (2, 2), (22, 3)])
def test_the_first_winners_stand_on_a_podium_and_nobody_is_listed_twice(client, winners, steps):
    cup = make_challenge()
    attempt_by("Quitter", cup, ["resign"])
    for number in range(winners):
        attempt_by(f"P{number}", cup, WIN, time_ms=1000 + number)
    table = client.get("/challenges/cup/").context["tables"][0]
    podium, rest = (re.findall(r'data-rank="(\d+)', "".join(table[x])) for x in ("podium", "rows"))
    assert [*map(int, podium)] == [*range(1, steps + 1)]
    assert [*map(int, rest)] == [*range(steps + 1, min(winners + 1, 20) + 1)]
    if table["next"]:
        assert client.get(f"/challenges/cup/{table['next']}").context["tables"][0]["podium"] == []


def test_the_calendar_marks_the_readers_results_and_hides_days_to_come(ada):
    play_daily(ada, 0)
    play_daily(ada, 0, "rush-hour", win=False)
    coming = make_dailies(dailies.today() + timedelta(days=1))
    old = make_dailies(dailies.today() - timedelta(days=70))[0]
    client = browser_client(ada)
    for path in ("/calendar/", "/challenges/"):
        page = client.get(path).text
        assert sorted(re.findall(r'<a class="day-mark (\S*)', page)) == ["played", "won"]
        assert (page.count("some-won"), page.count("all-won")) == (1, 0)
        assert coming[0].slug not in page
    assert old.slug in client.get(f"/calendar/{old.day.year}/{old.day.month}/").text


@pytest.mark.parametrize(
    ("won", "excused", "badge"),
    [(4, 0, None), (5, 0, "bronze"), (15, 0, "silver"), (29, 0, "silver"), (29, 1, "gold")],
)
def test_a_badge_has_three_levels(won, excused, badge):
    level = Month(date(2026, 4, 1), won, excused).badge
    assert (level and level.name) == badge


def test_a_month_counts_its_own_days_once_each_and_its_badge_is_on_the_profile(client, ada):
    last = dailies.today().replace(day=1) - timedelta(days=1)
    days_ago = (dailies.today() - last).days
    for each in range(days_ago - 1, days_ago + 4):
        play_daily(ada, each)
    play_daily(ada, days_ago, "rush-hour")
    assert [month.won for month in months_of(ada).values()] == [1, 4]
    assert 'id="badges"' not in client.get(f"/players/{ada.pk}/").text
    play_daily(ada, days_ago + 9)
    assert client.get(f"/players/{ada.pk}/").text.count("medal bronze") == 1
    page = browser_client(ada).get(f"/calendar/{last.year}/{last.month}/").text
    assert ("5 days won" in page, page.count('class="locked"')) == (True, 2)


def test_a_profile_counts_practice_but_lists_only_ranked_games(client, ada):
    practice = practise(ada, "2", time_ms=3000)
    pars.record("maze", practice.deal, pars.winning_line(practice), lower_bound=50)
    first = play_daily(ada, 1)
    attempt_by(ada, make_challenge(), with_detours(3), time_ms=700)
    play_daily(ada, 0, win=False)
    play(attempts.start_practice(ada, "maze"), ["resign"])
    page = client.get(f"/players/{ada.pk}/")
    [maze], details = page.context["totals"], page.context["details"]
    assert (maze.played, maze.won, maze.perfect) == (4, 3, 1)
    assert (details.bests.moves, details.bests.time_ms) == (50, 700)
    assert (details.over_par.average, details.time.average) == ("2", "0:01")
    assert len(page.context["history"]) == 3
    assert f"/review/{first.pk}/" not in page.text
    let_become_final()
    assert f"/review/{first.pk}/" in client.get(f"/players/{ada.pk}/").text


def test_private_practice_counts_only_on_its_players_own_view_of_the_profile(client, ada):
    practise(ada, "1")
    secret = practise(ada, "2", private=True)
    for viewer, expected in ((client, (1, 59)), (browser_client(ada), (2, 50))):
        page = viewer.get(f"/players/{ada.pk}/")
        assert (page.context["won"], page.context["details"].bests.moves) == expected
        assert secret.pk not in page.text


def test_a_profile_opens_on_the_most_won_game_and_can_show_another(client, ada):
    play_daily(ada, 0, "rush-hour", win=False)
    play_daily(ada, 0)
    shown = [
        client.get(f"/players/{ada.pk}/", {"game": name}).context["chosen"].game.name
        for name in ("", "rush-hour", "montana")
    ]
    assert shown == ["maze", "rush-hour", "maze"]


def test_a_trend_needs_two_wins_and_falls_as_they_improve():
    assert trend([5], str) is None
    assert trend([9, 5, 1], str).dots == [(40, 8), (177, 50), (314, 92)]
    assert trend([3, 3], str).levels == [("3", 50)]
