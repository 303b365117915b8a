"""The API routes for races and ghosts."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Body, Field, Query, Router
from pydantic import BaseModel

from games.clubs import clubs
from games.engine import Ranking
from games.lib.errors import InvalidError
from games.lib.paging import Pager
from games.models import Race, Stage
from games.models.race import StageCards
from games.play.api import AttemptOut
from games.web import auth
from games.web.schemas import (
    GameName,
    Input,
    KnownGame,
    Paging,
    PlayerOut,
    Ruling,
    StateOut,
    responses,
)

from . import ghosts, hosting, lobby
from .state import RaceState

router = Router(tags=["races"], auth=auth.PLAYERS)

Title = Annotated[str, Field(max_length=lobby.TITLE_LENGTH)]
TimeLimit = Annotated[
    int, Field(ge=lobby.MIN_TIME_LIMIT, le=lobby.MAX_TIME_LIMIT, description="In seconds.")
]
SpectatorDelay = Annotated[
    int | None,
    Field(
        ge=lobby.MIN_DELAY,
        le=lobby.MAX_DELAY,
        description="Spectators see the cards this many seconds late. Null: once it is over.",
    ),
]


class RacerOut(BaseModel):
    player: PlayerOut
    ready: bool
    away: bool = Field(description="Whether they have gone quiet in the lobby, or have not come.")
    rating: int | None = Field(description="In the lobby, their rating in this game, if any.")
    provisional: bool = Field(description="Whether that rating rests on few games.")
    attempt: str | None = Field(description="Null until the race starts.")
    rank: int | None = Field(description="Among those who have finished so far.")
    ruling: Ruling
    state: StateOut | None = Field(description="It has no board until the race is over.")


class RaceOut(BaseModel):
    id: str
    title: str
    game: GameName
    by: Ranking
    time_limit: int
    spectator_delay: int | None
    listed: bool
    locked: bool = Field(description="Whether the host has closed the lobby to newcomers.")
    host_starts: bool = Field(description="Whether it waits for the host though all are ready.")
    stage_cards: StageCards = Field(description="When the host's big screen shows the cards.")
    quick: bool
    invitational: bool = Field(description="Whether it is for a tournament's players alone.")
    club: str | None
    status: Stage
    host: int | None = Field(description="The id of the host, who need not be a racer.")
    needs_deal: bool = Field(description="Whether all are ready, but no deal is in stock.")
    due_at: datetime | None = Field(description="When a tournament's round is to start.")
    starts_in_ms: int | None
    time_ms: int | None = Field(description="The race's clock.")
    challenge: str | None = Field(description="Once it starts, the slug of its deal and boards.")
    rematch: str | None
    racers: list[RacerOut]
    removed: list[PlayerOut] = Field(description="Those whom the host has removed from the lobby.")

    @classmethod
    def of(cls, race: Race) -> "RaceOut":
        return cls.model_validate(RaceState.of(race).describe(timezone.now()))


class RacesIn(Paging):
    club: str | None = Field(None, description="A club's races, in place of the site's.")
    limit: int = Field(20, ge=1, le=50)


class RacesOut(BaseModel):
    items: list[RaceOut]
    next: str | None


class RaceIn(Input):
    game: KnownGame
    by: Ranking = Field(Ranking.TIME, strict=False)
    title: Title = ""
    time_limit: TimeLimit = 900
    spectator_delay: SpectatorDelay = None
    listed: bool = Field(True, description="False keeps it out of the site's list of races.")
    club: str | None = Field(None, description="Hold it within this club.")
    play: bool = Field(True, description="False: host it without joining its lobby.")
    host_starts: bool = Field(False, description="Wait for the host though all are ready.")


class TermsIn(Input):
    """Only the fields that are sent change."""

    title: Title = ""
    game: KnownGame = "maze"
    by: Ranking = Field(Ranking.TIME, strict=False)
    time_limit: TimeLimit = 900
    spectator_delay: SpectatorDelay = None
    listed: bool = True
    locked: bool = False
    host_starts: bool = False
    stage_cards: StageCards = Field(StageCards.HIDDEN, strict=False)


class QuickIn(Input):
    game: KnownGame


class ReadyIn(Input):
    ready: bool = True


class GhostIn(Input):
    attempt: str | None = Field(None, description="The game to race.")
    game: KnownGame | None = Field(None, description="In its place: have a recent win picked.")


class GhostOut(BaseModel):
    attempt: AttemptOut
    ghost: str = Field(description="The id of the game that is raced. Its replay has the times.")


_READY = ReadyIn()


@router.get(
    "/races",
    response=responses(RacesOut, 400, 401, 404),
    auth=auth.ANYONE,
    openapi_extra=auth.OPTIONAL_AUTH,
)
def list_races(request: HttpRequest, query: Query[RacesIn]) -> RacesOut:
    """Races that are running or have someone waiting, newest first."""
    club = clubs.club_of_member(auth.viewer(request), query.club)
    pager = Pager(lobby.current(club), "created_at", "id", descending=True)
    page = pager.page(query.cursor, query.limit)
    return RacesOut(items=[RaceOut.of(race) for race in page.items], next=page.next)


@router.post("/races", response=responses(RaceOut, 400, 401, 403, 404))
def open_race(request: HttpRequest, payload: Body[RaceIn]) -> RaceOut:
    """Open a race, with the caller as its host."""
    player = auth.player(request)
    club = clubs.get_membership(player, payload.club).club if payload.club is not None else None
    race = Race(club=club, **payload.model_dump(mode="json", exclude={"club", "play"}))
    race.stage_cards = lobby.usual_stage_cards(race.spectator_delay)
    return RaceOut.of(lobby.open_race(player, race, plays=payload.play))


@router.post("/races/quick", response=responses(RaceOut, 400, 401, 403, 409))
def quick_match(request: HttpRequest, payload: Body[QuickIn]) -> RaceOut:
    """Be paired with someone who is waiting, or wait. Ask again while the status is `lobby`."""
    return RaceOut.of(lobby.quick_match(auth.player(request), payload.game))


@router.post("/races/ghost", response=responses(GhostOut, 400, 401, 403, 404, 409))
def race_ghost(request: HttpRequest, payload: Body[GhostIn]) -> GhostOut:
    """Start an unranked attempt at the deal of an earlier game. This starts the clock."""
    player = auth.player(request)
    if payload.attempt is not None and payload.game is None:
        ghost = ghosts.get_ghost(player, payload.attempt)
    elif payload.game is not None and payload.attempt is None:
        ghost = ghosts.pick(player, payload.game)
    else:
        raise InvalidError("invalid", _("Give either an attempt or a game."))
    return GhostOut(attempt=AttemptOut.own(ghosts.start(player, ghost)), ghost=ghost.pk)


@router.get(
    "/races/{race_id}",
    response=responses(RaceOut, 401, 404),
    auth=auth.ANYONE,
    openapi_extra=auth.OPTIONAL_AUTH,
)
def race(request: HttpRequest, race_id: str) -> RaceOut:
    """How a race stands. Asking keeps a player who has joined from counting as away."""
    viewer = auth.viewer(request)
    state = RaceState.refresh(lobby.get_race(race_id, viewer), [viewer.pk] if viewer else [])
    return RaceOut.model_validate(state.describe(timezone.now()))


@router.patch("/races/{race_id}", response=responses(RaceOut, 400, 401, 403, 404, 409))
def change_race(request: HttpRequest, race_id: str, payload: Body[TermsIn]) -> RaceOut:
    """For the host, before the start. If the contest changes, everyone must get ready again."""
    player, terms = auth.player(request), payload.model_dump(mode="json", exclude_unset=True)
    return RaceOut.of(hosting.change_terms(player, lobby.get_race(race_id, player), terms))


@router.delete(
    "/races/{race_id}/racers/{player_id}", response=responses(RaceOut, 400, 401, 403, 404, 409)
)
def remove_racer(request: HttpRequest, race_id: str, player_id: int) -> RaceOut:
    """For the host: remove a player from the lobby. They cannot join it again."""
    player = auth.player(request)
    return RaceOut.of(hosting.remove(player, lobby.get_race(race_id, player), player_id))


@router.delete(
    "/races/{race_id}/removed/{player_id}", response=responses(RaceOut, 400, 401, 403, 404, 409)
)
def readmit_racer(request: HttpRequest, race_id: str, player_id: int) -> RaceOut:
    """For the host: put a player who was removed back in the lobby."""
    player = auth.player(request)
    return RaceOut.of(hosting.readmit(player, lobby.get_race(race_id, player), player_id))


@router.post("/races/{race_id}/join", response=responses(RaceOut, 401, 403, 404, 409))
def join_race(request: HttpRequest, race_id: str) -> RaceOut:
    player = auth.player(request)
    return RaceOut.of(lobby.enter(player, lobby.get_race(race_id, player)))


@router.post("/races/{race_id}/ready", response=responses(RaceOut, 400, 401, 403, 404, 409))
def ready(request: HttpRequest, race_id: str, payload: Body[ReadyIn] = _READY) -> RaceOut:
    """Join if need be, and say whether the caller is ready."""
    player = auth.player(request)
    return RaceOut.of(lobby.enter(player, lobby.get_race(race_id, player), ready=payload.ready))


@router.post("/races/{race_id}/leave", response=responses(RaceOut, 401, 403, 404, 409))
def leave_race(request: HttpRequest, race_id: str) -> RaceOut:
    """Leave the lobby. Once the race has started, resign the attempt instead."""
    player = auth.player(request)
    return RaceOut.of(lobby.leave(player, lobby.get_race(race_id, player)))


@router.post("/races/{race_id}/start", response=responses(RaceOut, 401, 403, 404, 409))
def start_race(request: HttpRequest, race_id: str) -> RaceOut:
    """For the host: begin the countdown without waiting for those who are not ready."""
    player = auth.player(request)
    return RaceOut.of(lobby.start(player, lobby.get_race(race_id, player)))


@router.post("/races/{race_id}/rematch", response=responses(RaceOut, 401, 403, 404, 409))
def rematch(request: HttpRequest, race_id: str) -> RaceOut:
    """For a racer who has finished: the race that follows, with the caller ready in its lobby."""
    player = auth.player(request)
    return RaceOut.of(lobby.rematch(player, lobby.get_race(race_id, player)))
