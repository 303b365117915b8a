"""The API route that lists the games."""

from django.conf import settings
from django.http import HttpRequest
from ninja import Field, Router
from pydantic import BaseModel

from games.engine import GAMES, DeclaredGame
from games.titles import title_of
from games.web import auth
from games.web.schemas import GameName, responses

router = Router(tags=["games"])


class GameOut(BaseModel):
    name: GameName
    title: str
    family: str = Field(description="The name of the game that heads its family.")
    rows: int
    columns: int
    cards: int = Field(description="How many are on the table, which is also the most progress.")
    redeals: int
    daily: bool = Field(description="Whether this site has a daily of it.")
    minutes: int = Field(description="Roughly how long a game takes.")

    @classmethod
    def of(cls, game: DeclaredGame) -> "GameOut":
        return cls(
            name=game.name,
            title=title_of(game),
            family=game.family,
            rows=game.rows,
            columns=game.columns,
            cards=game.cards,
            redeals=game.max_redeals,
            daily=game.name in settings.DAILY_GAMES,
            minutes=game.minutes,
        )


class GamesOut(BaseModel):
    items: list[GameOut]
    next: None = Field(None, description="All the games are on one page.")


@router.get("/games", response=responses(GamesOut), auth=auth.LENIENT)
def list_games(request: HttpRequest) -> GamesOut:
    """Every game that can be practised, raced or set as a challenge."""
    return GamesOut(items=[GameOut.of(game) for game in GAMES.values()], next=None)
