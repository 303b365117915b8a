"""The API route for the standings."""

from datetime import date

from django.http import HttpRequest
from ninja import Field, Query, Router
from pydantic import BaseModel

from games.challenges import dailies
from games.web import auth
from games.web.schemas import KnownGame, PlayerOut, responses
from leaderboard.models import Total
from leaderboard.ranking.schemas import CohortIn

from . import standings
from .standings import Period

router = Router(tags=["standings"], auth=auth.ANYONE)


class StandingsIn(CohortIn):
    game: KnownGame
    period: Period = Period.WEEK
    day: date | None = Field(None, description="Any day of the week or month. Today if left out.")


class TotalOut(BaseModel):
    rank: int
    player: PlayerOut
    points: int
    days: int = Field(description="How many dailies the points come from.")

    @classmethod
    def of(cls, rank: int, total: Total) -> "TotalOut":
        player = PlayerOut.of(total.player)
        return cls(rank=rank, player=player, points=total.points, days=total.days)


class StandingsOut(BaseModel):
    items: list[TotalOut]
    next: str | None
    me: TotalOut | None


@router.get(
    "/standings", response=responses(StandingsOut, 400, 401, 404), openapi_extra=auth.OPTIONAL_AUTH
)
def list_standings(request: HttpRequest, query: Query[StandingsIn]) -> StandingsOut:
    """Points from the dailies, most first."""
    day = query.day or dailies.today()
    table = standings.table(query.game, query.period, day, query.cohort(request))
    page, mine = table.page(query.cursor, query.limit), table.ranked_row_of(auth.viewer(request))
    items = [TotalOut.of(*each) for each in page.rows]
    return StandingsOut(items=items, next=page.next, me=TotalOut.of(*mine) if mine else None)
