"""Moderators schedule a challenge ahead, with the desk's options and through its form."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.clubs import clubs
from games.lib.errors import ConflictError
from games.models import Challenge, Phase
from games.play import attempts
from games.players.models import Role
from tests.support.data import api_client, browser_client, let_pass, make_organiser, stock_up

DAY = 24


def times(**hours):
    moments = {name: timezone.localtime() + timedelta(hours=by) for name, by in hours.items()}
    return {
        f"{name}_{part}": moment.strftime(pattern)
        for name, moment in moments.items()
        for part, pattern in enumerate(["%Y-%m-%d", "%H:%M"])
    }


def send(member, slug="", **fields):
    form = {"game": "maze", **times(opens_at=DAY, closes_at=2 * DAY), **fields}
    address = f"/clubs/{member.club_id}/schedule/{slug and f'{slug}/'}"
    return browser_client(member.player).post(address, form, follow=True)


def test_it_opens_at_its_time_with_its_options_and_its_moderator_plays_it_ranked(owner, admit):
    ben = admit("Ben")
    clubs.appoint(owner, ben.player_id, Role.MODERATOR)
    stock_up()
    page = send(ben, title="Friday", no_undo="on", golf="on", new_seed="2").text
    friday = Challenge.objects.get()
    assert (friday.club, friday.phase, friday.seed) == (owner.club, Phase.UPCOMING, "1")
    assert [name for name, _meaning in friday.options] == ["undo off", "golf"]
    assert "Change its times or options" in page
    assert "Friday" in browser_client(admit("Cy").player).get(f"/clubs/{owner.club_id}/").text
    with pytest.raises(ConflictError):
        attempts.start(ben.player, friday)
    let_pass(hours=DAY)
    attempt = attempts.start(ben.player, friday)
    assert (attempt.ranked, attempt.no_undo) == (True, True)


def test_the_desk_and_the_club_show_one_form(owner):
    club = browser_client(owner.player).get(f"/clubs/{owner.club_id}/schedule/")
    desk = browser_client(make_organiser("Vera")).get("/admin/games/challenge/add/")
    for page in (club, desk):
        assert "challenges/fields.html" in [each.name for each in page.templates]
        assert page.text.count('type="date"') == 2
    only_at_the_desk = set(desk.context["form"].fields) - set(club.context["form"].fields)
    assert only_at_the_desk == {
        *("slug", "new_seed", "new_layout", "warned_seed", "found", "show_cards")
    }


def test_it_can_be_changed_until_it_opens(owner):
    send(owner, golf="on")
    slug = Challenge.objects.get().slug
    send(owner, slug, game="rush-hour", title="Now", **times(opens_at=-5, closes_at=1))
    changed = Challenge.objects.get()
    assert (changed.title, changed.golf, changed.opens_at <= timezone.now()) == ("Now", False, True)
    assert timezone.now() - changed.opens_at < timedelta(hours=1)
    assert changed.dealt_board == changed.rules.deal(changed.seed)
    assert send(owner, slug).status_code == 409
    assert Challenge.objects.get().game == "rush-hour"


@pytest.mark.parametrize(
    ("hours", "complaint"),
    [
        ({"opens_at": 3 * DAY}, "must close after it opens"),
        ({"opens_at": -9, "closes_at": -5}, "has passed"),
        ({"closes_at": 33 * DAY}, "31 days at most"),
        ({"opens_at": 400 * DAY, "closes_at": 401 * DAY}, "within a year"),
    ],
)
def test_impossible_times_are_refused_and_what_was_typed_stays(owner, hours, complaint):
    page = send(owner, title="Friday", **times(**hours)).text
    assert (complaint in page, 'value="Friday"' in page) == (True, True)
    assert not Challenge.objects.exists()


def test_a_plain_member_is_not_offered_it_and_cannot_do_it(owner, admit):
    ben, address = admit("Ben"), f"/clubs/{owner.club_id}/schedule/"
    send(owner, title="Surprise", unlisted="on")
    for member, moderates in ((owner, True), (ben, False)):
        page = browser_client(member.player).get(f"/clubs/{owner.club_id}/").text
        assert (address in page, "Surprise" in page) == (moderates, moderates)
    assert browser_client(ben.player).get(address).status_code == 403
    assert [send(ben, slug).status_code for slug in ("", Challenge.objects.get().slug)] == [403] * 2


def test_a_moderator_can_do_it_through_the_api(owner, admit):
    def post(member, opens_at):
        body = {"game": "maze", "hours": 2, "opens_at": opens_at, "options": ["no_hint"]}
        address = f"/api/v1/clubs/{owner.club_id}/challenges"
        return api_client(member.player).post(address, body, content_type="application/json")

    opens_at = timezone.now() + timedelta(days=2)
    assert post(admit("Ben"), opens_at.isoformat()).status_code == 403
    assert post(owner, "9999-12-31T23:59:59Z").status_code == 400
    assert post(owner, opens_at.isoformat()).json()["status"] == "upcoming"
    made = Challenge.objects.get()
    assert (made.closes_at, made.no_hint) == (opens_at + timedelta(hours=2), True)
