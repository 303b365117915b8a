from django.db import transaction
from django.http import HttpRequest
from ninja import Body, Field, Router
from pydantic import BaseModel

from games.players import identity
from games.players.guests import create_guest

from .schemas import Input, PlayerOut, answers

router = Router(tags=["players"])


class GuestIn(Input):
    name: str | None = Field(None, description="Unique whatever its case. Made up if left out.")


class GuestOut(BaseModel):
    token: str
    player: PlayerOut


@router.post("/guests", response=answers(GuestOut, 400, 409))
def new_guest(request: HttpRequest, payload: Body[GuestIn] = GuestIn(name=None)) -> GuestOut:  # noqa: B008
    """Make a guest, and a token for it. The token is shown only this once."""
    with transaction.atomic():
        guest = create_guest(payload.name)
        return GuestOut(token=identity.issue_token(guest), player=PlayerOut.of(guest))
