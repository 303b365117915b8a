"""Making slips, replacing them, and finding the player whom a code signs in.

A slip is only ever made together with a new guest. It stops working once that guest is more than
a pupil: an account with a password, merged into one, or a moderator of the club.
"""

import re
import secrets
from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from games.clubs import clubs
from games.lib import limits
from games.lib.errors import ConflictError, NotFoundError
from games.models import Tournament
from games.players import identity, names
from games.players.guests import create_guest
from games.players.models import Membership, Player, Role, Slip, new_slip_code
from games.tournaments import entries, tournaments


def slips_of(tournament: Tournament) -> QuerySet[Slip]:
    """The working slips of its entrants, in the order of the list."""
    entered = tournament.entries.in_the_table().values("player")
    return _working().filter(club=tournament.club_id, player__in=entered).order_by("pk")


@transaction.atomic
def make(host: Player, tournament: Tournament, pupils: Sequence[str], address: str) -> int:
    """Enter these pupils, and say how many are new. One who has a slip already keeps it.

    A club's slips serve for all of its tournaments. `address` is the host's, for the limits.
    """
    identity.lock(host)
    tournament = tournaments.lock_as_host(host, tournament)
    known = defaultdict(list)
    for slip in _made_for(tournament):
        known[names.key(slip.name)].append(slip.player)
    players, new = [], 0
    for name in pupils:
        if namesakes := known[names.key(name)]:
            players.append(namesakes.pop(0))
            continue
        limits.spend(limits.NEW_PLAYERS, address)
        players.append(_new_pupil(name))
        Slip.objects.create(player=players[-1], club=tournament.club, name=name)
        if tournament.club:
            clubs.add_member(players[-1], tournament.club, Role.MEMBER)
        new += 1
    entries.enter(host, tournament, [each for each in players if each.is_active])
    return new


@transaction.atomic
def replace(host: Player, tournament: Tournament, player_id: int) -> Slip:
    """Give a slip a new code, and sign out whoever has used the old one."""
    pupil = Player.objects.select_for_update(no_key=True).filter(pk=player_id).first()
    tournament = tournaments.lock_as_host(host, tournament)
    slip = slips_of(tournament).filter(player=pupil).first() if pupil else None
    if pupil is None or slip is None:
        raise NotFoundError(_("There is no such slip."))
    slip.code = new_slip_code()
    slip.save()
    pupil.set_unusable_password()  # It is random, and a session ends when it changes.
    pupil.save(update_fields=["password"])
    identity.revoke_tokens(pupil.tokens.all())
    return slip


def find(code: str, address: str) -> Slip:
    """The slip with this code, however it is spaced. Every try counts against the address."""
    limits.spend(limits.SLIPS_AN_ADDRESS, address)
    digits = re.sub("[^0-9]", "", names.tidy(code))
    if len(digits) != Slip.CODE_LENGTH:
        raise NotFoundError(_("A slip's code has %d digits.") % Slip.CODE_LENGTH)
    slip = _working().filter(code=digits).first()
    if slip is None:
        raise NotFoundError(_("No slip has that code. Check it, or ask for a new slip."))
    return slip


def latest_tournament(slip: Slip) -> Tournament | None:
    entered = slip.player.tournament_entries.in_the_table().values("tournament")
    own = tournaments.listed_in(slip.club).filter(pk__in=entered).order_by("-created_at")
    return own.filter(ended_at=None).first() or own.first()


def _working() -> QuerySet[Slip]:
    member = Membership.objects.filter(
        club=OuterRef("club"), player=OuterRef("player"), role=Role.MEMBER
    )
    return Slip.objects.select_related("player").filter(
        Q(club=None) | Q(Exists(member)),
        player__is_guest=True,
        player__is_active=True,
        player__is_staff=False,
    )


def _made_for(tournament: Tournament) -> QuerySet[Slip]:
    people = tournament.club.memberships if tournament.club else tournament.entries
    slips = Slip.objects.filter(club=tournament.club_id, player__in=people.values("player"))
    return slips.select_related("player").order_by("pk")


def _new_pupil(name: str) -> Player:
    """A new guest. If the name is taken, it gets a number: the pupil is never that other player."""
    number, suffix = 1, ""
    while True:
        try:
            return create_guest(name[: names.MAX_LENGTH - len(suffix)] + suffix)
        except ConflictError:
            number += 1 + secrets.randbelow(number)  # A common name needs few tries.
            suffix = f" {number}"
