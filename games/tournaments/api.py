"""The API routes for tournaments."""

from datetime import datetime
from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Body, Field, Query, Router
from pydantic import AwareDatetime, BaseModel

from games.clubs import clubs
from games.clubs.api import DoneOut
from games.engine import Ranking
from games.lib.paging import Pager
from games.models import Phase, Round, Tournament
from games.web import auth
from games.web.schemas import GameName, Input, Paging, PlayerOut, responses

from . import entries, hosting, plans, rounds, tournaments
from .state import TournamentState, TournamentStatus
from .table import Row, Table

router = Router(tags=["tournaments"], auth=auth.PLAYERS)

_ERRORS = (400, 401, 403, 404, 409)
_Moment = Annotated[AwareDatetime, Field(strict=False)]


class RoundOut(BaseModel):
    number: int = Field(description="From 1, across all stages.")
    game: GameName
    by: Ranking
    live: bool
    status: Phase | Literal["cancelled"] = Field(
        description="Its challenge's, or `cancelled` if the tournament ended before it opened."
    )
    opens_at: datetime | None = Field(description="Null if it waits for a round or for the host.")
    closes_at: datetime | None
    time_limit: int | None = Field(description="A live round's, in seconds.")
    challenge: str | None = Field(description="The slug of its challenge, once it has opened.")
    race: str | None = Field(description="The id of a live round's race, once it has a lobby.")

    @classmethod
    def of(cls, round_: Round) -> "RoundOut":
        played = round_.challenge
        timed = played or round_
        return cls(
            number=round_.number,
            game=round_.game,
            by=Ranking(round_.by),
            live=round_.live,
            status="cancelled" if round_.tournament.ended_at and not played else round_.phase,
            opens_at=timed.opens_at,
            closes_at=timed.closes_at,
            time_limit=round_.time_limit,
            challenge=played.slug if played else None,
            race=round_.race_id,
        )


class StageOut(BaseModel):
    number: int
    best: int | None
    advance: int | None
    halves: bool
    rounds: list[RoundOut]


class TournamentOut(BaseModel):
    id: str
    title: str
    club: str | None
    status: TournamentStatus
    notice: str
    bots: bool
    stage: int = Field(description="The one being played, or in which it ended.")
    takes_entries: bool
    awaits_ruling: bool = Field(description="Whether only a held result keeps the stage going.")
    stages: list[StageOut]

    @classmethod
    def of(cls, tournament: Tournament) -> "TournamentOut":
        state = TournamentState.of(tournament)
        return cls(
            id=tournament.pk,
            title=tournament.title,
            club=tournament.club_id,
            status=state.status,
            notice=tournament.notice,
            bots=tournament.bots,
            stage=state.stage.number,
            takes_entries=state.takes_entries,
            awaits_ruling=state.awaits_ruling,
            stages=[
                StageOut(
                    number=stage.number,
                    best=stage.best,
                    advance=stage.advance,
                    halves=stage.halves,
                    rounds=[RoundOut.of(each) for each in state.rounds_of(stage)],
                )
                for stage in state.stages
            ],
        )


class TournamentsOut(BaseModel):
    items: list[TournamentOut]
    next: str | None


class EntryOut(BaseModel):
    rank: int
    player: PlayerOut
    stage: int = Field(description="The last one reached, from 1.")
    points: int = Field(description="Those that count in that stage.")
    wins: int = Field(description="Games won in that stage, which break a tie.")
    rounds: list[int | None] = Field(
        description="The points of every round. Null if they missed its cut, or may yet play it."
    )

    @classmethod
    def of(cls, row: Row) -> "EntryOut":
        entry = row.entry
        return cls(
            rank=row.rank,
            player=PlayerOut.of(entry.player),
            stage=entry.stage,
            points=entry.points,
            wins=entry.wins,
            rounds=row.rounds,
        )


class TableOut(BaseModel):
    items: list[EntryOut]
    next: str | None
    me: EntryOut | None = Field(description="The caller's row, on whichever page it lies.")


class RoundIn(Input):
    # The plan's own checks refuse a bad game or board, since they can name the round.
    game: GameName
    by: str = Field(json_schema_extra={"enum": list(Ranking)})
    live: bool = False
    opens_at: _Moment | None = None
    closes_at: _Moment | None = None
    time_limit: int | None = Field(None, description="A live round's, in seconds.")

    def plan(self) -> plans.RoundPlan:
        return plans.RoundPlan(**dict(self))


class StageIn(Input):
    best: int | None = Field(None, description="Only so many of a player's rounds count.")
    advance: int | None = Field(None, description="The last rank that goes through.")
    halves: bool = Field(False, description="Half of those who are in go through.")
    rounds: list[RoundIn]


class TournamentIn(Input):
    title: str
    club: str | None = None
    bots: bool = Field(False, description="Whether bots may enter.")
    stages: list[StageIn]


class TournamentsIn(Paging):
    club: str | None = Field(None, description="A club's tournaments, in place of the public ones.")


class NoticeIn(Input):
    notice: str


@router.get(
    "/tournaments",
    response=responses(TournamentsOut, 400, 401, 404),
    auth=auth.ANYONE,
    openapi_extra=auth.OPTIONAL_AUTH,
)
def list_tournaments(request: HttpRequest, query: Query[TournamentsIn]) -> TournamentsOut:
    """The newest first."""
    listed = tournaments.listed_in(clubs.club_of_member(auth.viewer(request), query.club))
    page = Pager(listed, "created_at", "id", descending=True).page(query.cursor, query.limit)
    return TournamentsOut(items=[TournamentOut.of(each) for each in page.items], next=page.next)


@router.post("/tournaments", response=responses(TournamentOut, *_ERRORS))
def create_tournament(request: HttpRequest, payload: Body[TournamentIn]) -> TournamentOut:
    """For organisers or, with a club, for its owner and moderators."""
    host = auth.player(request)
    stages = [
        plans.StagePlan(
            [each.plan() for each in stage.rounds], stage.best, stage.advance, stage.halves
        )
        for stage in payload.stages
    ]
    club = clubs.club_of_member(host, payload.club)
    return TournamentOut.of(
        hosting.create(host, payload.title, stages, club=club, bots=payload.bots)
    )


@router.get(
    "/tournaments/{tournament_id}",
    response=responses(TournamentOut, 401, 404),
    auth=auth.ANYONE,
    openapi_extra=auth.OPTIONAL_AUTH,
)
def tournament(request: HttpRequest, tournament_id: str) -> TournamentOut:
    return TournamentOut.of(_get(request, tournament_id))


@router.get(
    "/tournaments/{tournament_id}/table",
    response=responses(TableOut, 400, 401, 404),
    auth=auth.ANYONE,
    openapi_extra=auth.OPTIONAL_AUTH,
)
def table(request: HttpRequest, tournament_id: str, query: Query[Paging]) -> TableOut:
    """By the last stage reached, and then by that stage's points and wins."""
    found = Table(TournamentState.of(_get(request, tournament_id)))
    page, mine = found.page(query.cursor, query.limit), found.row_of(auth.viewer(request))
    items = [EntryOut.of(row) for row in page.rows]
    return TableOut(items=items, next=page.next, me=EntryOut.of(mine) if mine else None)


@router.post("/tournaments/{tournament_id}/join", response=responses(TournamentOut, *_ERRORS))
def join_tournament(request: HttpRequest, tournament_id: str) -> TournamentOut:
    return TournamentOut.of(entries.join(auth.player(request), _get(request, tournament_id)))


@router.post("/tournaments/{tournament_id}/leave", response=responses(TournamentOut, *_ERRORS))
def leave_tournament(request: HttpRequest, tournament_id: str) -> TournamentOut:
    return TournamentOut.of(entries.leave(auth.player(request), _get(request, tournament_id)))


@router.patch("/tournaments/{tournament_id}", response=responses(TournamentOut, *_ERRORS))
def post_notice(request: HttpRequest, tournament_id: str, payload: Body[NoticeIn]) -> TournamentOut:
    """For the host. An empty notice takes it down."""
    found = _get(request, tournament_id)
    return TournamentOut.of(hosting.post_notice(auth.player(request), found, payload.notice))


@router.post("/tournaments/{tournament_id}/cancel", response=responses(TournamentOut, *_ERRORS))
def cancel_tournament(request: HttpRequest, tournament_id: str) -> TournamentOut:
    """For the host: stop it with no champion."""
    return TournamentOut.of(hosting.cancel(auth.player(request), _get(request, tournament_id)))


@router.delete("/tournaments/{tournament_id}", response=responses(DoneOut, *_ERRORS))
def delete_tournament(request: HttpRequest, tournament_id: str) -> DoneOut:
    """For the host, if nobody has played it."""
    hosting.delete(auth.player(request), _get(request, tournament_id))
    return DoneOut()


@router.delete(
    "/tournaments/{tournament_id}/entrants/{player_id}", response=responses(TournamentOut, *_ERRORS)
)
def remove_entrant(request: HttpRequest, tournament_id: str, player_id: int) -> TournamentOut:
    """For the host. They cannot join again by themselves."""
    found = _get(request, tournament_id)
    return TournamentOut.of(entries.remove(auth.player(request), found, player_id))


@router.post(
    "/tournaments/{tournament_id}/rounds/{number}/start",
    response=responses(TournamentOut, *_ERRORS),
)
def start_round(request: HttpRequest, tournament_id: str, number: int) -> TournamentOut:
    """For the host: begin a live round's countdown."""
    return TournamentOut.of(
        rounds.start(auth.player(request), _round(request, tournament_id, number))
    )


@router.post(
    "/tournaments/{tournament_id}/rounds/{number}/end", response=responses(TournamentOut, *_ERRORS)
)
def end_round(request: HttpRequest, tournament_id: str, number: int) -> TournamentOut:
    """For the host: make the round final now. Games under way expire with their progress."""
    return TournamentOut.of(
        rounds.end(auth.player(request), _round(request, tournament_id, number))
    )


@router.put(
    "/tournaments/{tournament_id}/rounds/{number}", response=responses(TournamentOut, *_ERRORS)
)
def change_round(
    request: HttpRequest, tournament_id: str, number: int, payload: Body[RoundIn]
) -> TournamentOut:
    """For the host, until the round opens."""
    round_ = _round(request, tournament_id, number)
    return TournamentOut.of(rounds.change(auth.player(request), round_, payload.plan()))


@router.delete(
    "/tournaments/{tournament_id}/rounds/{number}", response=responses(TournamentOut, *_ERRORS)
)
def remove_round(request: HttpRequest, tournament_id: str, number: int) -> TournamentOut:
    """For the host, until the round opens. The later rounds are numbered again."""
    return TournamentOut.of(
        rounds.remove(auth.player(request), _round(request, tournament_id, number))
    )


def _get(request: HttpRequest, tournament_id: str) -> Tournament:
    return tournaments.get_tournament(tournament_id, auth.viewer(request))


def _round(request: HttpRequest, tournament_id: str, number: int) -> Round:
    return TournamentState.of(_get(request, tournament_id)).round(number)
