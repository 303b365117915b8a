"""Checking many sign-ins at once, for the sockets that were opened with them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

from .models import Membership, Player, Token


class Credential(NamedTuple):
    player_id: int
    password: str
    """The stored hash. A change of password ends the player's sessions."""
    key: str
    """A token's digest, or a session's key."""
    club_id: str | None = None
    """The club that owns what the socket shows, if any. The player must still be a member."""


def lapsed(credentials: Sequence[Credential]) -> set[Credential]:
    """The credentials among these that may no longer be valid."""
    players = Player.objects.filter(pk__in={each.player_id for each in credentials}, is_active=True)
    passwords = dict(players.values_list("pk", "password"))
    keys = {each.key for each in credentials}
    tokens = Token.objects.filter(digest__in=keys).values_list("digest", flat=True)
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    valid = {*tokens, *sessions.values_list("pk", flat=True)}
    clubs = Membership.objects.filter(club__in={each.club_id for each in credentials} - {None})
    members = set(clubs.filter(player__in=passwords).values_list("player", "club"))
    return {
        each
        for each in credentials
        if each.key not in valid
        or passwords.get(each.player_id) != each.password
        or (each.club_id and (each.player_id, each.club_id) not in members)
    }
