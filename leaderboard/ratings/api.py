"""The API routes for ratings."""

from datetime import datetime

from django.http import HttpRequest
from ninja import Field, Query, Router
from pydantic import BaseModel

from games.lib.paging import Pager
from games.players.identity import get_player
from games.races import lobby
from games.web import auth
from games.web.schemas import KnownGame, Paging, PlayerOut, responses
from leaderboard.models import Rating, Skill
from leaderboard.ranking.schemas import CohortIn

from . import ratings

router = Router(tags=["standings"], auth=auth.ANYONE)


class RatingsIn(CohortIn):
    game: KnownGame


class SkillOut(BaseModel):
    rating: int
    deviation: int
    games: int
    provisional: bool

    @classmethod
    def of(cls, skill: Skill) -> "SkillOut":
        return cls(
            rating=skill.value,
            deviation=round(skill.sigma),
            games=skill.games,
            provisional=skill.is_provisional,
        )


class RatingOut(SkillOut):
    rank: int
    player: PlayerOut


class RatingsOut(BaseModel):
    items: list[RatingOut]
    next: str | None
    me: RatingOut | None


class HistoryIn(Paging):
    game: KnownGame


class ChangeOut(SkillOut):
    challenge: str
    at: datetime


class HistoryOut(BaseModel):
    items: list[ChangeOut]
    next: str | None


class RacerRatingOut(SkillOut):
    player: PlayerOut
    change: int = Field(description="The points gained or lost in this race.")


class RaceRatingsOut(BaseModel):
    pending: bool = Field(description="True until the race is over and has been rated.")
    items: list[RacerRatingOut]


@router.get(
    "/ratings", response=responses(RatingsOut, 400, 401, 404), openapi_extra=auth.OPTIONAL_AUTH
)
def list_ratings(request: HttpRequest, query: Query[RatingsIn]) -> RatingsOut:
    """Ratings, highest first. The provisional ones follow the rest."""
    table = ratings.table(query.game, query.cohort(request))
    page, mine = table.page(query.cursor, query.limit), table.ranked_row_of(auth.viewer(request))
    items = [_rating(*each) for each in page.rows]
    return RatingsOut(items=items, next=page.next, me=_rating(*mine) if mine else None)


@router.get(
    "/ratings/{player_id}",
    response=responses(HistoryOut, 400, 401, 404),
    openapi_extra=auth.OPTIONAL_AUTH,
)
def rating_history(request: HttpRequest, player_id: int, query: Query[HistoryIn]) -> HistoryOut:
    """A player's rating after each rated game, newest first."""
    changes = ratings.history(get_player(player_id), query.game).select_related("challenge")
    page = Pager(changes, "at", "challenge_id", descending=True).page(query.cursor, query.limit)
    items = [
        ChangeOut(challenge=each.challenge.slug, at=each.at, **dict(SkillOut.of(each)))
        for each in page.items
    ]
    return HistoryOut(items=items, next=page.next)


@router.get(
    "/races/{race_id}/ratings",
    response=responses(RaceRatingsOut, 401, 404),
    openapi_extra=auth.OPTIONAL_AUTH,
)
def race_ratings(request: HttpRequest, race_id: str) -> RaceRatingsOut:
    """What a race did to its racers' ratings. Those whom it did not rate are left out."""
    challenge = lobby.get_race(race_id, auth.viewer(request)).challenge
    if challenge is None or challenge.revision is not None:
        return RaceRatingsOut(pending=True, items=[])
    items = [
        RacerRatingOut(player=PlayerOut.of(each.player), change=change, **dict(SkillOut.of(each)))
        for each, change in ratings.changes_in(challenge)
    ]
    return RaceRatingsOut(pending=False, items=items)


def _rating(rank: int, rating: Rating) -> RatingOut:
    return RatingOut(rank=rank, player=PlayerOut.of(rating.player), **dict(SkillOut.of(rating)))
