from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from games.models import Challenge
from games.play import attempts
from games.players.models import Player
from tests.support.data import (
    PASSWORD,
    api_client,
    attempt_by,
    browser_client,
    let_become_final,
    make_account,
    make_challenge,
    make_dailies,
)

ADD = "/admin/games/challenge/add/"


@pytest.fixture
def boss(db):
    return make_account("Boss", is_staff=True, is_superuser=True)


@pytest.fixture
def admin(boss):
    return browser_client(boss)


def times(**hours):
    moments = {name: timezone.localtime() + timedelta(hours=by) for name, by in hours.items()}
    return {
        f"{name}_{part}": moment.strftime(pattern)
        for name, moment in moments.items()
        for part, pattern in enumerate(["%Y-%m-%d", "%H:%M"])
    }


def submit(admin, path=ADD, **fields):
    form = {"game": "maze", **times(opens_at=-1, closes_at=5), **fields}
    return admin.post(path, form, follow=True)


def change_page(challenge):
    return f"/admin/games/challenge/{challenge.pk}/change/"


def test_a_new_challenge_has_a_random_seed_a_preview_and_a_link(admin, boss):
    page = submit(admin, title="Club night", show_cards="on").text
    cup = Challenge.objects.get()
    assert len(cup.seed) == 32
    assert "http://testserver/challenges/club-night/" in page
    assert page.count("data-card=") == 48
    assert "This seed" not in page
    assert not attempts.start(boss, cup).ranked


def test_staff_who_do_not_look_can_play_ranked(admin, boss):
    assert "data-card=" not in submit(admin).text
    assert attempts.start(boss, Challenge.objects.get()).ranked


def test_a_typed_seed_is_warned_about_and_counts_as_seeing_the_deal(admin, boss):
    make_challenge(seed="007")
    page = submit(admin, slug="again", new_seed=" 007 ").text
    assert "is guessable" in page
    assert "used before, by the challenge cup" in page
    assert Challenge.objects.count() == 1
    assert 'name="warned_seed" value="007"' in page
    submit(admin, slug="again", new_seed=" 007 ", warned_seed="007")
    again = Challenge.objects.get(slug="again")
    assert again.seed == "007"
    assert not attempts.start(boss, again).ranked


def test_a_dailys_cards_are_shown_only_on_request(admin, boss):
    daily = make_dailies()[0]
    preview = f"/admin/games/challenge/{daily.pk}/preview/"
    assert "data-card=" not in admin.get(change_page(daily)).text
    assert admin.get(preview).status_code == 405
    assert "data-card=" in admin.post(preview, follow=True).text
    assert not attempts.start(boss, daily).ranked


def test_staff_need_permission_to_preview(db):
    cup, clerk = make_challenge(), make_account(is_staff=True)
    preview = f"/admin/games/challenge/{cup.pk}/preview/"
    assert browser_client(clerk).post(preview).status_code == 403
    clerk.user_permissions.add(Permission.objects.get(codename="view_challenge"))
    assert "data-card=" in browser_client(clerk).post(preview, follow=True).text


@pytest.mark.parametrize("title", ["", "Новый год", "2027", "cup", "Maze 2040-01-01"])
def test_any_title_gets_a_free_slug(admin, title):
    make_challenge()
    assert "The challenge is ready" in submit(admin, title=title).text


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"game": ""}, "required"),
        ({"new_seed": "x" * 65}, "1 to 64 characters"),
        ({"slug": "cup"}, "already exists"),
        ({"slug": "maze-2040-01-01"}, "daily"),
        ({"opens_at_0": "soon"}, "valid date"),
        ({"closes_at_0": "9999-12-31"}, "2000 to 2999"),
        (times(opens_at=9), "must close after it opens"),
        (times(opens_at=-9, closes_at=-5), "has passed"),
    ],
)
def test_a_bad_form_creates_nothing(admin, fields, complaint):
    make_challenge()
    response = submit(admin, **fields)
    assert complaint in str(response.context["errors"])
    assert Challenge.objects.count() == 1


def test_the_deal_changes_only_when_asked(admin):
    cup = make_challenge()
    submit(admin, change_page(cup), slug="cup", title="Renamed")
    assert Challenge.objects.values_list("title", "commitment").get() == ("Renamed", cup.commitment)
    submit(admin, change_page(cup), slug="cup", game="rush-hour", new_seed="2", warned_seed="2")
    changed = Challenge.objects.get()
    assert changed.dealt_board == changed.rules.deal("2")
    assert changed.commitment != cup.commitment


def test_a_form_opened_before_someone_started_cannot_change_the_deal(admin):
    cup = make_challenge()
    attempt_by("Ada", cup)
    response = submit(admin, change_page(cup), new_seed="2")
    assert "cannot change" in str(response.context["errors"])
    submit(admin, change_page(cup), game="rush-hour")
    assert Challenge.objects.values_list("game", "deal").get() == ("maze", cup.deal)


def test_a_final_challenge_cannot_be_reopened(admin):
    cup = make_challenge()
    let_become_final()
    submit(admin, change_page(cup), title="Renamed")
    cup.refresh_from_db()
    assert (cup.title, cup.is_final) == ("Renamed", True)


def test_results_cannot_be_deleted_with_their_challenge_or_player(admin):
    attempt = attempt_by("Ada", make_challenge())
    for path in (f"games/challenge/{attempt.challenge_id}", f"players/player/{attempt.player_id}"):
        assert "Cannot delete" in admin.post(f"/admin/{path}/delete/", {"post": "yes"}).text


def test_who_watched_whom_is_listed(admin):
    cup = make_challenge()
    bob = api_client(attempt_by("Bob", cup, ["resign"]).player)
    bob.get(f"/api/v1/attempts/{attempt_by('Ada', cup).pk}")
    page = admin.get("/admin/games/viewing/").text
    assert page.index("Bob") < page.index("Ada")


def test_an_admin_can_add_a_player_but_not_a_namesake(admin):
    for name in ("Ада Л", "ада л"):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        response = admin.post("/admin/players/player/add/", form, follow=True)
    assert "That name is taken." in response.text
    assert Player.objects.get_by_natural_key("АДА Л").check_password(PASSWORD)


@pytest.mark.parametrize("model", ["challenge", "attempt"])
def test_no_filter_spells_out_a_secret(admin, model):
    attempt_by("Ada", make_challenge())
    page = f"/admin/games/{model}/"
    for column in ("seed", "deal", "nonce", "board"):
        assert admin.get(page, {f"{column}__startswith": "1"}).status_code == 400
    assert admin.get(page, {"game__exact": "maze"}).context["cl"].result_count == 1


def test_a_form_left_open_cannot_redeal_a_daily_or_a_final_challenge(admin):
    final = make_challenge()
    let_become_final()
    for fixed in (final, make_dailies()[0]):
        assert "The deal cannot change" in submit(admin, change_page(fixed), new_seed="2").text
        assert Challenge.objects.get(pk=fixed.pk).commitment == fixed.commitment


def test_a_failed_change_of_game_shows_its_error_and_the_stored_deal(admin):
    submit(admin, slug="cup", show_cards="on")
    page = change_page(Challenge.objects.get())
    text = submit(admin, page, slug="cup", game="rush-hour", **times(closes_at=-3)).text
    assert "That time has passed" in text
    assert text.count('class="board-row"') == 6


@pytest.mark.parametrize("name", ["Boss", "BOSS", ""])
def test_adding_a_player_under_a_taken_or_empty_name_shows_an_error(admin, name):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    assert "username" in admin.post("/admin/players/player/add/", form).context["adminform"].errors


def test_staff_in_the_organisers_group_can_create_a_challenge(db):
    clerk = make_account(is_staff=True)
    clerk.groups.add(Group.objects.get(name="Organisers"))
    assert "The challenge is ready" in submit(browser_client(clerk)).text


def test_an_admin_cannot_lock_themselves_out(admin, boss):
    assert admin.post(f"/admin/players/player/{boss.pk}/change/", {"username": "Chief"}).url
    assert Player.objects.get(is_active=True, is_staff=True, is_superuser=True).name == "Chief"
