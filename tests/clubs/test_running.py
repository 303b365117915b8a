import re

import pytest

from games.accounts.merging import merge_guest
from games.accounts.personal_data import delete_account, export
from games.accounts.purging import purge
from games.clubs import clubs
from games.lib import limits
from games.lib.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from games.players.guests import create_guest
from games.players.models import Player, Role
from tests.support.data import (
    WIN,
    api_client,
    attempt_by,
    browser_client,
    make_account,
    make_challenge,
    stock_up,
)


def roles(club):
    return dict(club.memberships.values_list("player__username", "role"))


@pytest.fixture
def moderator(owner, admit):
    member = admit("Mia")
    clubs.appoint(owner, member.player_id, Role.MODERATOR)
    return member


def test_a_link_admits_anyone_once_until_it_is_revoked_or_replaced(owner, admit, moderator):
    old, ben = owner.club.invitation, admit("Ben")
    assert clubs.join(ben.player, old) == ben
    for is_open in (False, True):
        clubs.set_invitation(moderator, is_open=is_open)
        with pytest.raises(NotFoundError):
            clubs.join(create_guest(), old)
    owner.club.refresh_from_db()
    assert admit("Cat").role == "member"


def test_each_role_can_do_only_its_own_part(owner, admit, moderator):
    ben, cat = admit("Ben"), admit("Cat")
    for refused in (
        lambda: clubs.set_invitation(ben, is_open=False),
        lambda: clubs.remove(ben, cat.player_id),
        lambda: clubs.remove(moderator, owner.player_id),
        lambda: clubs.appoint(moderator, ben.player_id, Role.MODERATOR),
        lambda: clubs.rename(moderator, "Mine"),
        lambda: clubs.close(moderator),
    ):
        with pytest.raises(ForbiddenError):
            refused()
    clubs.remove(moderator, cat.player_id)
    assert roles(owner.club) == {"Olga": "owner", "Mia": "moderator", "Ben": "member"}


def test_only_moderators_are_shown_the_invitation(owner, admit, moderator):
    club = owner.club
    for member, is_shown in ((moderator, True), (admit("Ben"), False)):
        page = browser_client(member.player).get(club.get_absolute_url())
        answer = api_client(member.player).get(f"/api/v1/clubs/{club.pk}")
        assert [club.invitation in each.text for each in (page, answer)] == [is_shown] * 2


def test_a_club_always_has_one_owner(owner, admit):
    ben, cat = admit("Ben"), admit("Cat")
    with pytest.raises(ConflictError):
        clubs.appoint(owner, owner.player_id, Role.MEMBER)
    clubs.appoint(owner, cat.player_id, Role.OWNER)
    assert roles(owner.club) == {"Olga": "moderator", "Ben": "member", "Cat": "owner"}
    delete_account(cat.player)
    assert roles(owner.club) == {"Olga": "owner", "Ben": "member"}
    clubs.leave(owner)
    assert roles(owner.club) == {"Ben": "owner"}
    clubs.leave(ben)
    with pytest.raises(NotFoundError):
        admit("Dan")


def test_closing_ends_every_membership_and_game_but_loses_no_game(owner, admit):
    stock_up()
    ben = admit("Ben")
    attempt = attempt_by(ben.player, clubs.create_club_challenge(ben, "maze", "", 1), WIN[:3])
    clubs.close(owner)
    assert roles(owner.club) == {}
    assert [(each["id"], each["status"]) for each in export(ben.player)["attempts"]] == [
        (attempt.pk, "resigned")
    ]


def test_signing_in_keeps_the_clubs_and_the_higher_role(owner):
    account = make_account()
    clubs.join(account, owner.club.invitation)
    merge_guest(owner.player, account)
    assert roles(owner.club) == {"Ada": "owner"}


def test_an_admin_cannot_delete_a_clubs_owner(owner):
    admin = browser_client(make_account(is_staff=True, is_superuser=True))
    form = {"post": "yes", "action": "delete_selected", "_selected_action": owner.player_id}
    for path in ("", f"{owner.player_id}/delete/"):
        assert admin.post(f"/admin/players/player/{path}", form).status_code == 403


def test_a_member_is_never_purged(owner):
    create_guest("Idle")
    Player.objects.update(date_joined="2020-01-01T00:00Z")
    assert purge().guests == 1
    assert roles(owner.club) == {"Olga": "owner"}


@pytest.mark.parametrize("name", ["", " ", "x" * 51, "a\0b"])
def test_a_bad_name_is_refused(owner, name):
    with pytest.raises(InvalidError):
        clubs.rename(owner, name)


def test_a_name_stays_text(owner):
    clubs.rename(owner, '"><script>x</script>')
    client = browser_client(owner.player)
    for path in ("/", "/clubs/", "/standings/", f"/clubs/{owner.club_id}/members/"):
        text = client.get(path).text
        assert "&lt;script&gt;x" in text
        assert "<script>x" not in text


def test_the_limits_on_clubs_and_members_are_kept(owner, admit, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "CLUBS_A_PLAYER", 1)
    monkeypatch.setattr(limits, "MEMBERS_A_CLUB", 2)
    with pytest.raises(ConflictError, match="too many"):
        clubs.create_club(admit("Ben").player, "Another")
    with pytest.raises(ConflictError, match="full"):
        admit("Cat")


def test_a_board_filtered_to_a_club_ranks_its_members_among_themselves(owner, admit):
    cup = make_challenge()
    for time_ms, player in enumerate(["Speedy", admit("Ben").player, "Middling", owner.player]):
        attempt_by(player, cup, WIN, time_ms)
    query = {"by": "time", "club": owner.club_id, "limit": 1}
    client, path = api_client(owner.player), "/api/v1/challenges/cup/leaderboard"
    first = client.get(path, query).json()
    second = client.get(path, {**query, "cursor": first["next"]}).json()
    rows = [*first["items"], *second["items"], first["me"]]
    assert [(row["rank"], row["player"]["name"]) for row in rows] == [
        (1, "Ben"),
        (2, "Olga"),
        (2, "Olga"),
    ]
    page = browser_client(owner.player).get("/challenges/cup/", {"club": owner.club_id})
    for table in page.context["tables"]:
        assert re.findall("<bdi>(.*?)<", "".join(table["podium"] + table["rows"])) == [
            "Ben",
            "Olga",
        ]
