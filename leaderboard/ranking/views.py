"""What the pages of leaderboards, standings and ratings share."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.challenges import dailies
from games.clubs import clubs
from games.engine import GAMES, DeclaredGame
from games.lib import limits
from games.lib.errors import NotFoundError
from games.players.identity import current_player
from games.web.forms import game_in_query

from .cohorts import Cohort
from .ranked_list import PODIUM, RankedList


def cohort_of(request: HttpRequest) -> Cohort:
    query = request.GET
    return Cohort.chosen_by(current_player(request), query.get("club"), bool(query.get("bots")))


def cohort_choices(request: HttpRequest, cohort: Cohort, rows: QuerySet[Any]) -> dict[str, Any]:
    """The context for cohorts.html. It offers the bots only if these rows include some."""
    return {
        "cohort": cohort,
        "memberships": clubs.memberships_of(current_player(request)),
        "has_bots": cohort.bots or rows.filter(by_bot=True).exists(),
    }


ROWS_PER_PAGE = 50


def choose_game(
    request: HttpRequest, rows: QuerySet[Any], as_csv: bool
) -> tuple[DeclaredGame, list[DeclaredGame]]:
    """The game to show, and the games to offer, which are those that have some of these rows."""
    played = [game for game in GAMES.values() if rows.filter(game=game.name).exists()]
    # A program that downloads the CSV without naming a game must always get the same one.
    usual = GAMES["rush-hour"] if as_csv else [*played, *dailies.daily_games()][0]
    chosen = game_in_query(request, usual)
    return chosen, [game for game in GAMES.values() if game is chosen or game in played]


def page_context(
    request: HttpRequest,
    game: DeclaredGame,
    games: list[DeclaredGame],
    ranked_list: RankedList[Any],
) -> dict[str, Any]:
    page = ranked_list.page(request.GET.get("cursor"), ROWS_PER_PAGE)
    rows, mine = page.rows, ranked_list.ranked_row_of(current_player(request))
    if mine and mine not in rows:
        rows = [mine, *rows] if rows and mine[0] <= rows[0][0] else [*rows, mine]
    steps = PODIUM if page.previous is None else 0
    parts = {"podium": rows[:steps], "": rows[steps:]}
    return {"game": game, "games": games, "rows": rows, "parts": parts, "page": page}


def no_such_table() -> NotFoundError:
    return NotFoundError(_("There are no such standings."))


def count_download(request: HttpRequest) -> None:
    limits.spend(limits.DOWNLOADS, limits.address_of(request))
