"""Checking many sign-ins at once, for the sockets that were opened with them."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from games.lib.prepared import prepared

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
    passwords = dict(_passwords(tuple({each.player_id for each in credentials})))
    keys = tuple({each.key for each in credentials})
    valid = {*_tokens(keys), *_sessions(keys, timezone.now())}
    members = set()
    if club_ids := {each.club_id for each in credentials} - {None}:
        memberships = Membership.objects.filter(club__in=club_ids, player__in=passwords)
        members = set(memberships.values_list("player", "club"))
    return {
        each
        for each in credentials
        if each.key not in valid
        or passwords.get(each.player_id) != each.password
        or (each.club_id and (each.player_id, each.club_id) not in members)
    }


@prepared
def _passwords(player_ids: tuple[int, ...]) -> QuerySet[Player, tuple[int, str]]:
    return Player.objects.filter(pk__in=player_ids, is_active=True).values_list("pk", "password")


@prepared
def _tokens(digests: tuple[str, ...]) -> QuerySet[Token, str]:
    return Token.objects.filter(digest__in=digests).values_list("digest", flat=True)


@prepared
def _sessions(keys: tuple[str, ...], now: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(pk__in=keys, expire_date__gt=now).values_list("pk", flat=True)
