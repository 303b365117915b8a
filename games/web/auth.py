"""A program sends a token. A browser sends its session cookie, with a CSRF token on a POST."""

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
        super().__init__(csrf=False)  # Checked below, so that a stranger gets 401 and not 403.

    def authenticate(self, request: HttpRequest, key: str | None) -> Player | None:
        player = identity.current_player(request)
        if player and check_csrf(request):
            raise ForbiddenError("csrf", str(BAD_CSRF))
        return player


def _stranger(request: HttpRequest) -> AnonymousUser:
    return AnonymousUser()


def _anyone_known(request: HttpRequest) -> Player | AnonymousUser:
    token = identity.bearer_token(request.headers.get("Authorization", ""))
    try:
        return identity.token_player(token) if token else request.user
    except UnauthorizedError:
        return AnonymousUser()


PLAYERS: list[Any] = [Bearer(), Session()]
ANYONE: list[Any] = [*PLAYERS, _stranger]
LENIENT: list[Any] = [_anyone_known]
"""For reading. A bad token counts as none, where `ANYONE` refuses it."""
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
