"""The API route that reports a name or a result."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Body, Field, Router
from pydantic import BaseModel

from games.lib import limits
from games.lib.errors import InvalidError
from games.models import Attempt
from games.play import access
from games.players.identity import get_player
from games.players.models import Player
from games.web import auth
from games.web.schemas import Input, responses

from . import moderation

router = Router(tags=["players"])


class ReportIn(Input):
    player: int | None = Field(None, description="The id of a player whose name is reported.")
    attempt: str | None = Field(None, description="In its place: the result that is reported.")
    text: str = Field("", max_length=moderation.REPORT_LENGTH)


class ReportOut(BaseModel):
    id: int


@router.post("/reports", response=responses(ReportOut, 400, 401, 403, 404, 409), auth=auth.PLAYERS)
def report(request: HttpRequest, payload: Body[ReportIn]) -> ReportOut:
    """Ask the organisers to look at a name or a result."""
    reporter = auth.player(request)
    subject: Player | Attempt
    if payload.player is not None and payload.attempt is None:
        subject = get_player(payload.player)
    elif payload.attempt is not None and payload.player is None:
        subject = access.view_attempt(reporter, payload.attempt).attempt
    else:
        raise InvalidError("invalid", _("Give either a player or an attempt."))
    limits.spend(limits.REPORTS, limits.address_of(request))
    return ReportOut(id=moderation.report(reporter, subject, payload.text).pk)
