"""Who is calling: a browser shows its session cookie, and a program its token."""

import secrets

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from games.lib import events, limits
from games.lib.errors import ConflictError, NotFoundError, UnauthorizedError
from games.lib.prepared import prepared

from . import browsers
from .guests import create_guest
from .models import Player, Token, digest
from .sessions import SessionStore


def get_player(player_id: int) -> Player:
    player = Player.objects.filter(pk=player_id, is_deleted=False).first()
    if player is None:
        raise NotFoundError(_("There is no such player."))
    return player


@prepared
def _is_bot_locked(player_id: int) -> QuerySet[Player, bool]:
    active = Player.objects.filter(pk=player_id, is_active=True).select_for_update(no_key=True)
    return active.values_list("is_bot", flat=True)


def lock(player: Player) -> None:
    """Lock the player's row, so that no merge or deletion happens during the transaction."""
    is_bot = _is_bot_locked.first(player.pk)
    if is_bot is None:
        raise UnauthorizedError("unauthorized", _("You have been signed out."))
    player.is_bot = is_bot


@transaction.atomic
def issue_token(player: Player, name: str = "") -> str:
    lock(player)
    if limits.is_reached(player.tokens.count(), limits.TOKENS_A_PLAYER):
        limits.log_refusal("tokens_a_player", player.pk)
        raise ConflictError("too_many", _("You have too many tokens. Revoke one first."))
    if name and player.tokens.filter(name=name).exists():  # The form may have been sent twice.
        raise ConflictError("name_taken", _("You have a token of that name."))
    secret = secrets.token_urlsafe(32)
    Token.objects.create(player=player, name=name, digest=digest(secret))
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


@prepared
def _active_with_token(token_digest: str) -> QuerySet[Player]:
    return Player.objects.filter(tokens__digest=token_digest, is_active=True)


def token_player(token: str) -> Player:
    player = _active_with_token.first(digest(token))
    if player is None:
        raise UnauthorizedError("bad_token", _("That token is not valid."))
    return player


@prepared
def _active(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id, is_active=True)


def _user_of(request: HttpRequest) -> Player | AnonymousUser:
    """Django's `get_user`, with a short cut for a session that is in order."""
    session = request.session
    if session.get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS:
        player = _active.first(int(session[auth.SESSION_KEY]))
        signed = session.get(auth.HASH_SESSION_KEY, "")
        if player and constant_time_compare(signed, player.get_session_auth_hash()):
            return player
    return auth.get_user(request)


class PlayerMiddleware(AuthenticationMiddleware):
    """Sets `request.user`, as Django's middleware does, with a prepared query."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user_of(request))  # type: ignore[assignment]


def session_player(session_key: str | None) -> Player | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = _user_of(request)
    return user if isinstance(user, Player) else None


def current_player(request: HttpRequest) -> Player | None:
    return request.user if request.user.is_authenticated else None


def current_guest(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return player if player and player.is_guest else None


def player_or_new_guest(request: HttpRequest, name: str = "") -> Player:
    """The browser's player. An anonymous visitor becomes a guest, with this name if given."""
    player = current_player(request)
    if player is None:
        limits.spend(limits.NEW_PLAYERS, limits.address_of(request))
        with transaction.atomic():  # One commit for the three writes.
            player = create_guest(name.strip() or None, last_login=timezone.now())
            _sign_in_new_guest(request, player)
    return player


def _sign_in_new_guest(request: HttpRequest, guest: Player) -> None:
    """Do what Django's `login` does, in a quarter of its statements.

    The CSRF secret is kept, so that open forms still work. A guest has no new rights.
    """
    session = request.session
    assert isinstance(session, SessionStore)
    if auth.SESSION_KEY in session:  # It belongs to a player who can no longer sign in.
        session.flush()
    session.start(
        {
            auth.SESSION_KEY: str(guest.pk),
            auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            auth.HASH_SESSION_KEY: guest.get_session_auth_hash(),
        }
    )
    request.user = guest
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        get_token(request)  # This sends the CSRF cookie, as `login` does.
    browsers.record_first_use(request, guest)
