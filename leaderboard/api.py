from django.http import HttpRequest
from ninja import Field, Query, Router
from pydantic import BaseModel

from games.api import auth
from games.api.schemas import Paging, PlayerOut, answers
from games.engine import Ranking, Status
from games.operations.challenges import get_challenge

from .boards import Board, Row
from .cohorts import Cohort

router = Router(tags=["boards"])


class RowOut(BaseModel):
    rank: int
    player: PlayerOut
    attempt: str
    status: Status
    moves: int
    redeals: int
    time_ms: int
    progress: int
    over_par: int | None = Field(description="Null unless it is a win without a redeal.")
    perfect: bool = Field(description="Whether it was won in a proven par.")

    @classmethod
    def of(cls, row: Row) -> "RowOut":
        attempt = row.attempt
        return cls(
            rank=row.rank,
            player=PlayerOut.of(attempt.player),
            attempt=attempt.pk,
            status=Status(attempt.status),
            moves=attempt.moves,
            redeals=attempt.redeals,
            time_ms=attempt.time_ms,
            progress=attempt.progress,
            over_par=row.over_par,
            perfect=row.perfect,
        )


class CohortIn(Paging):
    club: str | None = Field(None, description="Rank only this club's members.")
    bots: bool = Field(False, description="Rank the bots, in place of people.")

    def cohort(self, request: HttpRequest) -> Cohort:
        return Cohort.chosen_by(auth.viewer(request), self.club, self.bots)


class BoardIn(CohortIn):
    by: Ranking = Ranking.MOVES


class BoardOut(BaseModel):
    items: list[RowOut]
    next: str | None
    me: RowOut | None = Field(description="The caller's row, on whichever page it lies.")


@router.get(
    "/challenges/{slug}/leaderboard",
    response=answers(BoardOut, 400, 401, 404),
    auth=auth.ANYONE,
    openapi_extra=auth.OPTIONAL_AUTH,
)
def leaderboard(request: HttpRequest, slug: str, query: Query[BoardIn]) -> BoardOut:
    """Ranked attempts that have ended, best first. Equal results share a rank."""
    board = Board(get_challenge(slug, auth.viewer(request)), query.by, query.cohort(request))
    sheet = board.sheet(query.cursor, query.limit)
    mine = board.row_of(auth.viewer(request))
    return BoardOut(
        items=[RowOut.of(row) for row in sheet.rows],
        next=sheet.next,
        me=RowOut.of(mine) if mine else None,
    )
