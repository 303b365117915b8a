"""The API schemas that several features share."""

import operator
from typing import Annotated, Any, Literal

from ninja import Field, Schema
from pydantic import AfterValidator, BaseModel, ConfigDict

from games.engine import GAMES, Status
from games.players.models import Player

GameName = Annotated[str, Field(json_schema_extra={"enum": list(GAMES)})]
Ruling = Literal["held", "void"] | None


def _validate_game(game: str) -> str:
    if game not in GAMES:
        raise ValueError(f"the games are {', '.join(GAMES)}")
    return game


KnownGame = Annotated[GameName, AfterValidator(_validate_game)]


class Input(BaseModel):
    """A request body. A misspelt field is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Paging(Schema):
    cursor: str | None = Field(None, description="The `next` of the page before.")
    limit: int = Field(50, ge=1, le=200)


class ErrorOut(BaseModel):
    code: str
    message: str


class PlayerOut(BaseModel):
    id: int
    name: str
    bot: bool = Field(False, description="Present only on a bot.", exclude_if=operator.not_)

    @classmethod
    def of(cls, player: Player) -> "PlayerOut":
        return cls(id=player.pk, name=player.name, bot=player.is_bot)


class StateOut(BaseModel):
    seq: int = Field(description="The number of accepted actions.")
    board: str | None = Field(description="Null for a viewer who may not see the cards.")
    status: Status
    moves: int
    progress: int
    redeals: int
    redeals_left: int
    can_undo: bool
    time_ms: int


def responses(schema: type[BaseModel], *errors: int) -> dict[int, Any]:
    """Map a route's status codes to schemas for OpenAPI. Any route can answer 413, 429 or 503."""
    return {200: schema, **dict.fromkeys(sorted({*errors, 413, 429, 503}), ErrorOut)}
