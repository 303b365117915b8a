import random
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from games.accounts.merging import merge_guest
from games.accounts.personal_data import delete_account
from games.analysis import pars
from games.challenges import dailies
from games.challenges.streaks import streak_of
from games.clubs import clubs
from games.fair_play import rulings, screening
from games.models import Attempt, Challenge, Report
from games.play import attempts
from games.players.guests import create_guest
from games.players.models import Player
from leaderboard import recompute
from leaderboard.models import Rating, Total
from tests.support.data import (
    PASSWORD,
    WIN,
    api_client,
    attempt_by,
    browser_client,
    let_become_final,
    let_close,
    let_pass,
    make_account,
    make_challenge,
    make_organiser,
    play,
    stock_up,
)
from tests.vectors import DETOUR, SOLUTIONS

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def usual_pace(settings):
    settings.MIN_MS_PER_MOVE = 250


def names(slug="cup"):
    rows = api_client().get(f"/api/v1/challenges/{slug}/leaderboard").json()["items"]
    return [row["player"]["name"] for row in rows]


def act(desk, path, act, **fields):
    return desk.post(f"/admin/desk/{path}/", {"act": act, **fields}, follow=True)


def logged():
    return [each.change_message for each in LogEntry.objects.order_by("pk")]


def timed(attempt, line, pause):
    """Play with these pauses, on a game that began a while ago."""
    clock = 0
    for move in line:
        clock += pause()
        play(attempt, [move], clock)
    return attempt


def human(attempt, line=WIN):
    dice = random.Random(1)
    return timed(attempt, line, lambda: round(dice.lognormvariate(7.3, 0.6)))


def flags(attempt):
    screening.screen_waiting()
    return {flag.kind for flag in attempt.flags.all()}


def test_a_win_under_the_pace_is_held_and_its_player_is_told():
    cup = make_challenge()
    hasty = attempt_by("Ada", cup, WIN, 59 * 250 - 1)
    assert (names(), pars.par_of(cup).set_by) == ([], None)
    attempt_by("Bob", cup, WIN, 59 * 250)
    attempt_by("Cat", cup, ["resign"], 1)
    assert names() == ["Bob", "Cat"]
    own = browser_client(hasty.player)
    assert own.get(f"/api/v1/attempts/{hasty.pk}").json()["ruling"] == "held"
    for path in (f"/results/{hasty.pk}/", "/challenges/cup/", "/account/", "/"):
        assert "held for review" in own.get(path).text.lower(), path
    assert not attempts.start(hasty.player, cup).ranked
    call_command("verify_results")


def test_nothing_is_held_of_a_bot_in_a_club_in_practice_or_with_the_setting_at_0(settings):
    stock_up()
    member = clubs.create_club(create_guest(), "Ours")
    play(attempts.start_practice(member.player, "maze", seed="1"), WIN, 1)
    attempt_by(member.player, clubs.create_club_challenge(member, "maze", "", 1), WIN, 1)
    cup = make_challenge()
    attempt_by(create_guest(is_bot=True), cup, WIN, 1)
    settings.MIN_MS_PER_MOVE = 0
    attempt_by("Ada", cup, WIN, 1)
    assert set(Attempt.objects.values_list("ruling", "withheld")) == {("", False)}


def test_an_even_rhythm_and_a_copied_line_raise_flags_and_hold_nothing():
    cup, line = make_challenge(seed="2"), SOLUTIONS["maze", "2"]
    dice = random.Random(2)
    first = human(attempt_by("Ada", cup), line)
    machine = timed(attempt_by("Bob", cup), DETOUR, lambda: dice.randint(900, 1100))
    copy = human(attempt_by("Cat", cup), [line[0], "undo", *line])
    assert [flags(each) for each in (first, machine, copy)] == [set(), {"rhythm"}, {"same_line"}]
    assert copy.flags.get().other_game == first
    assert (len(names()), set(rulings.waiting())) == (3, {machine, copy})


def test_a_second_guest_in_one_browser_is_flagged_with_the_game_that_the_first_watched():
    cup, browser = make_challenge(), Client()

    def next_guest():
        browser.cookies.pop("samedeal_session", None)
        browser.post("/account/guest/")
        return Player.objects.latest("pk")

    leader, scout = attempt_by("Ada", cup, WIN[:9]), next_guest()
    attempts.give_up(scout, cup)
    api_client(scout).get(f"/api/v1/attempts/{leader.pk}")
    second = human(attempt_by(next_guest(), cup))
    assert flags(second) == {"browser", "watched"}
    assert second.flags.get(kind="watched").other_game == leader


def test_signing_in_on_ones_own_browser_raises_no_flag():
    cup, browser, ada = make_challenge(), Client(), make_account()
    browser.post("/account/guest/")
    attempt = attempt_by(Player.objects.latest("pk"), cup)
    browser.post("/account/sign-in/", {"username": "Ada", "password": PASSWORD})
    assert (flags(human(attempt)), attempt.player) == (set(), ada)


def test_clearing_voiding_and_undoing_move_the_board_points_rating_and_streak(desk):
    daily = dailies.create("maze", dailies.today(), "1")
    hasty = attempt_by("Ada", daily, WIN, 1000)
    attempt_by("Bob", daily, WIN, 90_000)
    let_pass(days=2)

    def after(action, **fields):
        act(desk, f"review/{hasty.pk}", action, **fields)
        recompute.catch_up()
        points = Total.objects.filter(period="all").order_by("player").values_list("points")
        return names(daily.slug), [*points], Rating.objects.count(), streak_of(hasty.player).best

    off, on = (["Bob"], [(100,)], 0, 0), (["Ada", "Bob"], [(100,), (60,)], 2, 1)
    assert hasty in desk.get("/admin/desk/review/").context["cases"]
    assert after("clear") == on
    assert hasty not in desk.get("/admin/desk/review/").context["cases"]
    assert after("undo") == off
    assert Attempt.objects.get(pk=hasty.pk).ruling == "held"
    assert after("clear") == on
    assert after("void", reason="A script") == off
    assert logged()[-2:] == ["Cleared the result.", "Voided the result.\nA script"]
    assert "Voided the result. A script" in desk.get("/admin/admin/logentry/").text
    assert f"Ada · {daily}" in desk.get("/admin/admin/logentry/").text
    assert after("undo") == on
    call_command("verify_results")


def test_timing_is_free_and_the_replay_costs_the_organisers_own_attempt(desk, organiser):
    hasty = attempt_by("Ada", make_challenge(), WIN, 5900)
    page = desk.get(f"/admin/desk/review/{hasty.pk}/")
    assert (page.context["shows_replay"], page.context["mean_ms"]) == (False, 100)
    assert not organiser.sightings.exists()
    assert act(desk, f"review/{hasty.pk}", "look").context["shows_replay"]
    assert not attempts.start(organiser, hasty.challenge).ranked


def test_an_organiser_has_no_power_over_their_own_result_or_over_staff(desk, organiser):
    own = attempt_by(organiser, make_challenge(), WIN, 1)
    assert act(desk, f"review/{own.pk}", "clear").status_code == 403
    for player in (organiser, make_account("Boss", is_staff=True, is_superuser=True)):
        for action in ("rename", "suspend", "repair"):
            answer = act(desk, f"players/{player.pk}", action, name="X", day="2026-01-01")
            assert answer.status_code == 403
    assert logged() == []


def test_a_clubs_game_is_not_at_the_desk(desk):
    stock_up()
    member = clubs.create_club(create_guest(), "Ours")
    win = attempt_by(member.player, clubs.create_club_challenge(member, "maze", "", 1), WIN)
    for path in (f"review/{win.pk}", f"challenges/{win.challenge_id}"):
        assert desk.get(f"/admin/desk/{path}/").status_code == 404
    assert desk.get(f"/admin/desk/players/{win.player_id}/").context["cases"] == []
    body = {"attempt": win.pk}
    assert (
        api_client(win.player)
        .post("/api/v1/reports", body, content_type="application/json")
        .status_code
        == 409
    )


def test_reports_reach_the_queue_once_and_leave_it_when_dealt_with(desk, client):
    win = human(attempt_by("Rude", make_challenge()))
    for text in ("Hm", "<b>Too good</b>"):
        client.post(f"/report/result/{win.pk}/", {"text": text})
    body = {"player": win.player_id, "text": "That name"}
    api_client(create_guest()).post("/api/v1/reports", body, content_type="application/json")
    queue = desk.get("/admin/desk/review/")
    assert (queue.context["cases"], len(queue.context["names"])) == ([win], 1)
    assert "Review queue (2)" in queue.text
    assert "&lt;b&gt;Too good" in desk.get(f"/admin/desk/review/{win.pk}/").text

    act(desk, f"review/{win.pk}", "clear")
    assert "is taken" in act(desk, f"players/{win.player_id}", "rename", name="OLGA").text
    act(desk, f"players/{win.player_id}", "rename", name="Polite")
    assert (names(), Report.objects.filter(is_open=True).count()) == (["Polite"], 0)
    assert logged()[-1] == "Renamed the player.\nRude → Polite"
    delete_account(Player.objects.get(pk=win.player_id))
    assert logged()[-1] == "Renamed the player."


def test_a_suspension_shuts_a_player_out_and_can_be_lifted(desk):
    ada = make_account()
    human(attempt_by(ada, make_challenge()))
    playing, program = attempt_by(ada, make_challenge("other")), api_client(ada)
    act(desk, f"players/{ada.pk}", "suspend", void="on")
    playing.refresh_from_db()
    assert (names(), playing.status) == ([], "resigned")
    assert program.get("/api/v1/clubs").status_code == 401
    for password, is_told in ((PASSWORD, True), ("a guess", False)):
        page = Client().post("/account/sign-in/", {"username": "Ada", "password": password})
        assert ("suspended" in page.text) == is_told
    act(desk, f"players/{ada.pk}", "reinstate", restore="on")
    assert names() == ["Ada"]
    assert program.get("/api/v1/clubs").status_code == 200


@pytest.fixture
def broken_streak():
    """A player who has won the two days before yesterday, and today."""
    ada, today = create_guest("Ada"), dailies.today()
    for back in (3, 2, 0):
        win = attempt_by(ada, make_challenge(f"back-{back}"), WIN, 90_000)
        Challenge.objects.filter(pk=win.challenge_id).update(day=today - timedelta(days=back))
    assert streak_of(ada) == (1, 2, True)
    return ada, today - timedelta(days=1)


def test_a_streak_is_repaired_and_the_repair_undone(desk, broken_streak):
    ada, missed = broken_streak
    act(desk, f"players/{ada.pk}", "repair", day=missed)
    assert streak_of(ada) == (4, 4, True)
    act(desk, f"players/{ada.pk}", "unrepair", day=missed)
    assert streak_of(ada).current == 1
    assert "day that has passed" in act(desk, f"players/{ada.pk}", "repair", day="2999-01-01").text


def test_an_annulled_daily_breaks_no_streak(desk, broken_streak):
    ada, missed = broken_streak
    act(desk, f"challenges/{dailies.create('maze', missed, 'x').pk}", "annul")
    assert streak_of(ada) == (3, 3, True)


def test_an_annulled_challenge_counts_for_nothing_until_that_is_undone(desk):
    daily = dailies.create("maze", dailies.today(), "1")
    for name, time_ms in (("Ada", 50_000), ("Bob", 60_000)):
        attempt_by(name, daily, WIN, time_ms)
    act(desk, f"challenges/{daily.pk}", "annul", reason="Outage")
    assert not attempts.start(create_guest(), daily).ranked
    let_pass(days=2)
    for action, expected in (("annul", []), ("restore", ["Ada", "Bob"])):
        act(desk, f"challenges/{daily.pk}", action)
        recompute.catch_up()
        assert names(daily.slug) == expected
        assert Rating.objects.count() == Total.objects.filter(period="all").count() == len(expected)


def test_an_extension_moves_deadlines_and_reopens_but_never_once_it_is_final(desk, client):
    cup = make_challenge(day=dailies.today() - timedelta(days=1))
    playing = attempt_by("Ada", cup)
    let_close()

    def extend(**by):
        closes_at = f"{timezone.localtime() + timedelta(**by):%Y-%m-%dT%H:%M}"
        return act(desk, f"challenges/{cup.pk}", "extend", closes_at=closes_at).text

    assert "Choose a time to come" in extend(minutes=-30)
    assert "Extended the challenge" in extend(hours=1)
    cup.refresh_from_db()
    playing.refresh_from_db()
    assert (cup.phase, playing.deadline) == ("open", cup.final_at)
    assert "/challenges/cup/" in client.get("/").text
    let_become_final()
    assert "only be annulled" in extend(hours=1)


def test_the_audit_log_cannot_be_edited_or_lost_with_its_author(desk, organiser):
    act(desk, f"challenges/{make_challenge().pk}", "annul")
    admin = browser_client(make_account("Boss", is_staff=True, is_superuser=True))
    entry = LogEntry.objects.get()
    for path in (
        f"admin/logentry/{entry.pk}/change",
        f"admin/logentry/{entry.pk}/delete",
        f"players/player/{organiser.pk}/delete",
    ):
        assert admin.post(f"/admin/{path}/", {"post": "yes"}).status_code == 403
    russian = browser_client(make_organiser("Вера"), headers={"Accept-Language": "ru"})
    assert "Турнир аннулирован" in russian.get("/admin/admin/logentry/").text


def test_a_held_win_that_a_merge_unranks_awaits_no_review():
    cup, ada = make_challenge(), make_account()
    attempt_by(ada, cup, ["resign"])
    held = attempt_by("Alias", cup, WIN)
    paths = ["/account/", f"/play/{held.pk}/", f"/results/{held.pk}/"]
    guest = browser_client(held.player)
    assert any("held for review" in guest.get(path).text.lower() for path in paths)

    merge_guest(held.player, ada)
    assert api_client(ada).get(f"/api/v1/attempts/{held.pk}").json()["ruling"] is None
    for path in (*paths, "/challenges/cup/", f"/replay/{held.pk}/", f"/players/{ada.pk}/"):
        page = browser_client(ada).get(path)
        assert (page.status_code, "held for review" in page.text.lower()) == (200, False), path


def test_a_deleted_account_keeps_its_place_in_the_ratings(client):
    cup = make_challenge()
    Challenge.objects.update(day=dailies.today())
    winner = attempt_by("Ada", cup, WIN, time_ms=60_000).player
    attempt_by("Bob", cup, [WIN[0], "resign"])
    let_become_final()
    recompute.rebuild()
    delete_account(winner)
    rows = client.get("/api/v1/ratings?game=maze").json()["items"]
    assert [(row["rank"], row["player"]["name"]) for row in rows] == [
        (1, "Deleted player"),
        (2, "Bob"),
    ]
