"""Who is calling: a browser shows its session cookie, and a program its token."""

import secrets

from django.contrib import auth
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games import events, limits
from games.errors import UnauthorizedError

from .guests import create_guest
from .models import Player, Token, digest
from .sessions import SessionStore


def issue_token(player: Player) -> str:
    secret = secrets.token_urlsafe(32)
    Token.objects.create(player=player, digest=digest(secret))
    return secret


@transaction.atomic
def revoke_tokens(tokens: QuerySet[Token]) -> int:
    """Delete these tokens, close the sockets that they opened, and say how many there were."""
    for player_id in set(tokens.values_list("player", flat=True)):
        events.publish(events.AccessChanged(player_id))
    return tokens.delete()[0]


def bearer_token(authorization: str) -> str | None:
    """The token in an Authorization header. Other schemes belong to a proxy, and are ignored."""
    scheme, _space, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def token_player(token: str) -> Player:
    try:
        return Player.objects.get(tokens__digest=digest(token), is_active=True)
    except Player.DoesNotExist:
        raise UnauthorizedError("bad_token", _("That token is not valid.")) from None


def session_player(session_key: str | None) -> Player | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = auth.get_user(request)
    return user if isinstance(user, Player) else None


def current_player(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def current_guest(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return player if player and player.is_guest else None


def player_or_new_guest(request: HttpRequest) -> Player:
    """The browser's player. A stranger becomes a guest."""
    player = current_player(request)
    if player is None:
        limits.spend(limits.NEW_PLAYERS, limits.address_of(request))
        csrf_secret = request.META.get("CSRF_COOKIE")
        with transaction.atomic():  # One commit for the three writes.
            player = create_guest()
            auth.login(request, player)
        if csrf_secret:
            # Nothing has been gained that a new secret would protect, and open forms keep working.
            request.META["CSRF_COOKIE"] = csrf_secret
    return player
