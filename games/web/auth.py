"""API authentication: a bearer token for programs, or a session and a CSRF token for browsers."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from ninja.security import HttpBearer, SessionAuth
from ninja.utils import check_csrf

from games.lib.errors import ForbiddenError, UnauthorizedError
from games.players import identity
from games.players.models import Player

NO_CREDENTIALS = _("Sign in, or send a token from POST /api/v1/guests as Authorization: Bearer.")
BAD_CSRF = _("The CSRF token is missing or old. Reload the page.")


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player:
        return identity.token_player(token.strip())


class Session(SessionAuth):
    def __init__(self) -> None:
        # `authenticate` checks CSRF instead, so that an anonymous visitor gets 401 and not 403.
        super().__init__(csrf=False)

    def authenticate(self, request: HttpRequest, key: str | None) -> Player | None:
        player = identity.current_player(request)
        if player and check_csrf(request):
            raise ForbiddenError("csrf", str(BAD_CSRF))
        return player


def _anonymous(request: HttpRequest) -> AnonymousUser:
    return AnonymousUser()


def _player_or_anonymous(request: HttpRequest) -> Player | AnonymousUser:
    token = identity.bearer_token(request.headers.get("Authorization", ""))
    try:
        return identity.token_player(token) if token else request.user
    except UnauthorizedError:
        return AnonymousUser()


PLAYERS: list[Any] = [Bearer(), Session()]
ANYONE: list[Any] = [*PLAYERS, _anonymous]
LENIENT: list[Any] = [_player_or_anonymous]
"""For routes that only read. It treats a bad token as no token, whereas `ANYONE` refuses it."""
OPTIONAL_AUTH: dict[str, Any] = {"security": [{}]}
"""Tells OpenAPI that an `ANYONE` route works without credentials too."""


def viewer(request: HttpRequest) -> Player | None:
    caller = getattr(request, "auth", None)
    return caller if isinstance(caller, Player) else None


def player(request: HttpRequest) -> Player:
    caller = viewer(request)
    if caller is None:
        raise UnauthorizedError("unauthorized", str(NO_CREDENTIALS))
    return caller
