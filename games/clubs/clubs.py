"""Clubs: joining and leaving, and what owners and moderators may do."""

import re
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from games import keys
from games.challenges import planning
from games.lib import events, limits
from games.lib.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from games.lib.prepared import prepared
from games.models import Challenge
from games.models.attempt import UNDER_WAY
from games.models.race import WITHOUT_HOST, lock_lobbies
from games.play import endings
from games.players import identity, names
from games.players.models import Club, Membership, Player, Role

NAME_LENGTH = 50
TITLE_LENGTH = 100
MAX_HOURS = 31 * 24

member_leaving = Signal()
"""Sent with the `member`, while the club is locked and before the membership is deleted."""
moderator_demoted = Signal()
"""Sent with the `member`, while the club is locked."""
club_closing = Signal()
"""Sent with the `club`, which is locked and has no members left."""


def memberships_of(player: Player | None) -> QuerySet[Membership]:
    found = Membership.objects.filter(player=player) if player else Membership.objects.none()
    return found.select_related("club", "player").order_by("pk")


@prepared
def _memberships(player_id: int) -> QuerySet[Membership]:
    return Membership.objects.filter(player=player_id).select_related("club").order_by("pk")


def list_memberships(player: Player | None) -> list[Membership]:
    """The rows of `memberships_of`, at the cost of a prepared query."""
    return _memberships(player.pk) if player else []


def get_membership(player: Player | None, club_id: str) -> Membership:
    """Every lookup of a club goes through this. Outsiders get the error of a missing club."""
    found = memberships_of(player).filter(club=club_id).first() if keys.is_key(club_id) else None
    if found is None:
        raise NotFoundError(
            _("There is no such club, or you are not one of its members. If you are, sign in.")
        )
    return found


def club_of_member(viewer: Player | None, club_id: str | None) -> Club | None:
    """The club with this id, if an id is given. The viewer must be one of its members."""
    return get_membership(viewer, club_id).club if club_id else None


def club_of_invitation(invitation: str) -> Club:
    is_code = re.fullmatch("[0-9a-f]{32}", invitation)
    club = Club.objects.filter(invitation=invitation).first() if is_code else None
    if club is None:
        raise NotFoundError(_("This invitation is not valid. Ask the club for a new one."))
    return club


@transaction.atomic
def create_club(player: Player, name: str) -> Membership:
    identity.lock(player)
    club = Club(name=names.clean_title(name, NAME_LENGTH), invitation=secrets.token_hex(16))
    limits.spend(limits.NEW_CLUBS, player.pk)
    club.save(force_insert=True)
    return add_member(player, club, Role.OWNER)


@transaction.atomic
def join(player: Player, invitation: str) -> Membership:
    identity.lock(player)
    _lock(club_of_invitation(invitation).pk)
    club = club_of_invitation(invitation)  # It may have been revoked while this waited.
    return memberships_of(player).filter(club=club).first() or add_member(player, club, Role.MEMBER)


@transaction.atomic
def leave(member: Membership) -> None:
    """An owner who leaves is succeeded by the earliest moderator, or else the earliest member."""
    member = require_role(member, Role.MEMBER)
    _remove_member(member)
    rest = member.club.memberships.order_by("pk")
    successor = rest.filter(role=Role.MODERATOR).first() or rest.first()
    if successor is None:
        _erase(member.club)
    elif member.owns:
        rest.filter(pk=successor.pk).update(role=Role.OWNER)


@transaction.atomic
def remove(actor: Membership, player_id: int) -> None:
    actor = require_role(actor, Role.MODERATOR)
    other = _get_member(actor, player_id)
    if other.power >= actor.power:
        raise ForbiddenError("role", _("You can remove only those whose role is below yours."))
    _remove_member(other)


@transaction.atomic
def appoint(actor: Membership, player_id: int, role: Role) -> None:
    """An owner who appoints another becomes a moderator."""
    actor = require_role(actor, Role.OWNER)
    other = _get_member(actor, player_id)
    if other == actor and role is not Role.OWNER:
        raise ConflictError("owner", _("A club needs an owner. Appoint another first."))
    if role is Role.OWNER:
        Membership.objects.filter(pk=actor.pk).update(role=Role.MODERATOR)
    Membership.objects.filter(pk=other.pk).update(role=role)
    if other.moderates and role is Role.MEMBER:
        moderator_demoted.send(Membership, member=other)


@transaction.atomic
def set_invitation(actor: Membership, *, is_open: bool) -> None:
    """Revoke the invitation link and, if `is_open`, make a new one."""
    club = require_role(actor, Role.MODERATOR).club
    club.invitation = secrets.token_hex(16) if is_open else None
    club.save()


@transaction.atomic
def rename(actor: Membership, name: str) -> None:
    club = require_role(actor, Role.OWNER).club
    club.name = names.clean_title(name, NAME_LENGTH)
    club.save()


@transaction.atomic
def close(actor: Membership) -> None:
    """End every membership. The club's games stay stored, where nobody can see them."""
    club = require_role(actor, Role.OWNER).club
    for member in club.memberships.all():
        _remove_member(member)
    _erase(club)


@transaction.atomic
def create_club_challenge(member: Membership, game: str, title: str, hours: int) -> Challenge:
    """A challenge for the club alone, open from now. Nobody has seen its deal."""
    club, now = require_role(member, Role.MEMBER).club, timezone.now()
    if not 1 <= hours <= MAX_HOURS:
        raise InvalidError("invalid", _("A challenge lasts from 1 to %d hours.") % MAX_HOURS)
    challenge = Challenge(
        club=club,
        game=game,
        slug=new_challenge_slug(),
        title=clean_challenge_title(title),
        opens_at=now,
        closes_at=now + timedelta(hours=hours),
    )
    limits.spend(limits.NEW_RACES, member.player_id)
    planning.deal_winnable(challenge)
    challenge.save()
    return challenge


def new_challenge_slug() -> str:
    return f"club-{keys.new_key()}"


def clean_challenge_title(title: str) -> str:
    """A challenge with no title is named after its game and day."""
    return names.clean_title(title, TITLE_LENGTH) if title.strip() else ""


def merge_memberships(guest: Player, account: Player) -> None:
    """Give the account the guest's memberships. Where both are members, keep the higher role."""
    for key in sorted(guest.memberships.values_list("club", flat=True)):
        _lock(key)
        both = list(Membership.objects.filter(club=key, player__in=[guest, account]))
        for lesser in sorted(both, key=lambda each: each.power)[:-1]:
            lesser.delete()
    guest.memberships.update(player=account)


def require_role(actor: Membership, role: Role) -> Membership:
    """Lock the club, reload the membership, and refuse it if its role is below this one."""
    _lock(actor.club_id)
    actor = get_membership(actor.player, actor.club_id)
    check_role(actor, role)
    return actor


def check_role(actor: Membership, role: Role) -> None:
    if actor.power < role.power:
        raise ForbiddenError("role", _("Your role in this club does not allow that."))


def _lock(club_id: str) -> None:
    Club.objects.select_for_update(no_key=True).filter(pk=club_id).exists()


def _get_member(actor: Membership, player_id: int) -> Membership:
    other = actor.club.memberships.filter(player__pk=player_id).first()
    if other is None:
        raise NotFoundError(_("There is no such member."))
    return other


def add_member(player: Player, club: Club, role: Role) -> Membership:
    """Lock the player and the club before calling this."""
    if limits.is_reached(player.memberships.count(), limits.CLUBS_A_PLAYER):
        limits.log_refusal("clubs_a_player", player.pk)
        raise ConflictError("too_many", _("You are in too many clubs. Leave one first."))
    if limits.is_reached(club.memberships.count(), limits.MEMBERS_A_CLUB):
        limits.log_refusal("members_a_club", player.pk)
        raise ConflictError("full", _("This club is full."))
    return Membership.objects.create(club=club, player=player, role=role)


def _remove_member(member: Membership) -> None:
    player = member.player
    member_leaving.send(Membership, member=member)
    # Only the club's, since deleting an account goes on to lock other tournaments.
    lock_lobbies(player, club=member.club_id)
    player.entries.filter(race__club=member.club_id).delete()
    player.removals.filter(race__club=member.club_id).delete()
    player.hosted_races.filter(club=member.club_id).update(**WITHOUT_HOST)
    for attempt in player.attempts.filter(UNDER_WAY, challenge__club=member.club_id):
        endings.resign(attempt)
    member.delete()
    events.publish(events.AccessChanged(player.pk))


def _erase(club: Club) -> None:
    club_closing.send(Club, club=club)
    club.name, club.invitation = "", None
    club.save()
