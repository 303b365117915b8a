from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.management.sql import emit_post_migrate_signal
from django.utils import timezone

from games.analysis import pars
from games.challenges import dailies
from games.engine import GAMES, format_board
from games.models import Challenge, FoundDeal
from games.players.guests import create_guest
from tests.organiser.test_admin import change_page, submit
from tests.support.data import (
    WIN,
    attempt_by,
    browser_client,
    make_account,
    make_challenge,
    make_dailies,
    stock_up,
)
from tests.support.layouts import russian, spell
from tests.support.positions import moves_of

MAZE = GAMES["maze"]


@pytest.fixture
def tomorrows(db):
    return dailies.create("maze", dailies.today() + timedelta(days=1), "tomorrow")


def test_only_organisers_reach_the_desk(desk, client):
    attempt = attempt_by("Ada", make_challenge(), WIN)
    paths = ["", "deals/", "deals/found/?game=maze&low=1&high=9", "import/", "review/", "players/"]
    paths += [f"review/{attempt.pk}/", f"players/{attempt.player_id}/"]
    paths += [f"challenges/{attempt.challenge_id}/", "../admin/logentry/"]
    others = [client, *map(browser_client, (create_guest(), make_account("Clerk", is_staff=True)))]
    for path in (f"/admin/desk/{each}".replace("desk/../", "") for each in paths):
        assert desk.get(path).status_code == 200, path
        for method in ("get", "post"):
            assert [getattr(each, method)(path).status_code for each in others] == [302, 302, 403]
    assert "Review queue" in desk.get("/admin/").text
    assert desk.get("/admin/players/player/").status_code == 403


def test_an_admin_appoints_an_organiser_in_one_step(db):
    ada, admin = make_account(), make_account("Boss", is_staff=True, is_superuser=True)
    form = {"action": "make_organisers", "_selected_action": ada.pk}
    browser_client(admin).post("/admin/players/player/", form)
    assert browser_client(ada).get("/admin/desk/").status_code == 200


def test_an_upgrade_adds_the_new_right_to_the_group_and_leaves_its_admins_choices(db):
    group = Group.objects.get(name="Organisers")
    group.permissions.remove(Permission.objects.get(codename="delete_challenge"))
    Permission.objects.filter(codename="organise").delete()
    emit_post_migrate_signal(0, False, "default")
    rights = set(group.permissions.values_list("codename", flat=True))
    assert ("organise" in rights, "delete_challenge" in rights) == (True, False)


def test_the_calendar_shows_each_challenge_on_its_day_with_its_par(desk):
    cup = make_challenge(title="Club night")
    pars.record("maze", cup.deal, moves_of(WIN))
    day = timezone.localdate(cup.opens_at)
    page = desk.get(f"/admin/desk/{day.year}/{day.month}/")
    planned = {
        at: [(each, par.par) for each, par in held] for at, held, _ in page.context["days"] if held
    }
    assert planned == {day: [(cup, 59)]}
    assert "Club night" in page.text
    assert desk.get("/admin/desk/2027/13/").status_code == 404


def test_a_future_daily_is_rerolled_unseen_and_todays_is_not(desk, organiser, tomorrows):
    def reroll(daily):
        page = desk.post(f"/admin/desk/challenges/{daily.pk}/", {"act": "reroll"}, follow=True)
        return page.text, Challenge.objects.get(pk=daily.pk)

    assert "No winnable deal is in stock" in reroll(tomorrows)[0]
    stock_up(2)
    rerolled = reroll(tomorrows)[1]
    assert (rerolled.seed, rerolled.commitment != tomorrows.commitment) == ("1", True)
    assert not organiser.sightings.exists()
    todays = make_dailies()[1]
    text, after = reroll(todays)
    assert ("cannot change" in text, after.commitment) == (True, todays.commitment)


def test_a_future_daily_is_replaced_by_a_layout_which_counts_as_seen(desk, organiser, tomorrows):
    submit(
        desk, change_page(tomorrows), new_layout=spell("maze", "8", russian, "", "\t"), no_undo="on"
    )
    tomorrows.refresh_from_db()
    assert (tomorrows.dealt_board, tomorrows.no_undo) == (MAZE.deal("8"), True)
    assert (len(tomorrows.seed), organiser.sightings.get().challenge) == (32, tomorrows)


def test_a_bad_layout_is_named_and_a_used_one_is_warned_about(desk):
    make_challenge()
    assert "Row 1, column 1" in submit(desk, new_layout="X" + spell("maze", "1")).text
    page = submit(desk, new_layout=spell("maze", "1"))
    assert ("used before, by the challenge cup" in page.text, Challenge.objects.count()) == (
        True,
        1,
    )
    warned = page.context["adminform"].form["warned_seed"].value()
    submit(desk, new_layout=spell("maze", "1"), warned_seed=warned)
    assert Challenge.objects.count() == 2


def test_a_daily_can_be_planned_long_ahead(desk):
    stock_up()
    for day in ("2090-05-01", "2090-05-01", "2001-01-01"):
        desk.post("/admin/desk/", {"game": "maze", "day": day})
    assert Challenge.objects.get().slug == "maze-2090-05-01"


def test_the_rules_of_a_started_challenge_cannot_change(desk):
    cup = make_challenge()
    attempt_by("Ada", cup)
    submit(desk, change_page(cup), golf="on", no_undo="on", unlisted="on")
    assert [name for name, _ in Challenge.objects.get().options] == ["unlisted"]


def test_an_unlisted_challenges_link_cannot_be_guessed_from_its_title(desk):
    submit(desk, title="Party", unlisted="on")
    assert len(Challenge.objects.get().slug) == len("party-") + 12


def test_a_found_deal_is_used_once_and_its_seed_is_never_shown(desk, tomorrows):
    deals = []
    for seed, length in (("first-secret", 50), ("second-secret", 52), ("third-secret", 70)):
        deals.append(
            FoundDeal.objects.create(game="maze", seed=seed, deal=format_board(MAZE.deal(seed)))
        )
        pars.record("maze", deals[-1].deal, moves_of(WIN[:1] * length))
    page = desk.post("/admin/desk/deals/", {"game": "maze", "low": 55, "high": 50}, follow=True)
    assert [par.par for _, par in page.context["deals"]] == [50, 52]
    assert "secret" not in page.text

    address = page.redirect_chain[0][0]
    desk.post(address, {"found": deals[0].pk, "target": tomorrows.pk})
    assert (
        "has been used" in desk.post(address, {"found": deals[0].pk, "target": tomorrows.pk}).text
    )
    form = desk.post(address, {"found": deals[1].pk, "target": ""}, follow=True)
    assert f'name="found" value="{deals[1].pk}"' in form.text
    submit(desk, found=deals[1].pk)
    assert "is used" in submit(desk, found=deals[1].pk).text
    assert sorted(Challenge.objects.values_list("seed", flat=True)) == [
        "first-secret",
        "second-secret",
    ]
    assert LogEntry.objects.count() == 3
