"""Who is calling: a browser shows its session cookie, and a program its token."""

import secrets

from django.contrib import auth
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.lib import events, limits
from games.lib.errors import ConflictError, NotFoundError, UnauthorizedError

from .guests import create_guest
from .models import Player, Token, digest
from .sessions import SessionStore


def get_player(player_id: int) -> Player:
    player = Player.objects.filter(pk=player_id, is_deleted=False).first()
    if player is None:
        raise NotFoundError(_("There is no such player."))
    return player


def lock(player: Player) -> None:
    """Lock the player's row, so that no merge or deletion happens during the transaction."""
    active = Player.objects.filter(pk=player.pk, is_active=True).select_for_update(no_key=True)
    is_bot = active.values_list("is_bot", flat=True).first()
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


def player_or_new_guest(request: HttpRequest, name: str = "") -> Player:
    """The browser's player. An anonymous visitor becomes a guest, with this name if given."""
    player = current_player(request)
    if player is None:
        limits.spend(limits.NEW_PLAYERS, limits.address_of(request))
        csrf_secret = request.META.get("CSRF_COOKIE")
        with transaction.atomic():  # One commit for the three writes.
            player = create_guest(name.strip() or None)
            auth.login(request, player)
        if csrf_secret:
            # Keep the CSRF secret, so that open forms still work. A guest has no new rights.
            request.META["CSRF_COOKIE"] = csrf_secret
    return player
