"""The API routes that make a guest and revoke a token."""

from django.db import transaction
from django.http import HttpRequest
from ninja import Body, Field, Router
from pydantic import BaseModel

from games.lib import limits
from games.players import identity
from games.players.guests import create_guest
from games.players.models import Token, digest
from games.web import auth
from games.web.schemas import Input, PlayerOut, responses

router = Router(tags=["players"])


class GuestIn(Input):
    name: str | None = Field(None, description="Unique whatever its case. Made up if left out.")
    bot: bool = Field(False, description="Label it as a bot, and rank it apart from people.")


_NO_BODY = GuestIn.model_validate({})


class GuestOut(BaseModel):
    token: str
    player: PlayerOut


@router.post("/guests", response=responses(GuestOut, 400, 409))
def new_guest(request: HttpRequest, payload: Body[GuestIn] = _NO_BODY) -> GuestOut:
    """Make a guest, and a token for it. The token is shown only this once."""
    limits.spend(limits.NEW_PLAYERS, limits.address_of(request))
    with transaction.atomic():
        guest = create_guest(payload.name, is_bot=payload.bot)
        return GuestOut(token=identity.issue_token(guest), player=PlayerOut.of(guest))


class RevokedOut(BaseModel):
    revoked: int


@router.delete("/tokens/current", response=responses(RevokedOut, 401), auth=auth.Bearer())
def revoke_token(request: HttpRequest) -> RevokedOut:
    """Revoke the token that this request is sent with, and close its sockets."""
    token = identity.bearer_token(request.headers["Authorization"]) or ""
    return RevokedOut(revoked=identity.revoke_tokens(Token.objects.filter(digest=digest(token))))
