"""The pages of standings and of ratings."""

from datetime import date, timedelta
from typing import Any

from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import GAMES, Game
from games.errors import NotFoundError
from games.models import Challenge
from games.operations import dailies
from games.players.identity import current_player
from leaderboard import ratings, spreadsheets, standings
from leaderboard.ladders import Ladder
from leaderboard.models import PROVISIONAL_GAMES, Rating, Total
from leaderboard.standings import Period

from .cohorts import cohort_choices, cohort_of
from .downloads import charge

ROWS_A_PAGE = 50
_A_DAY = timedelta(days=1)


@require_safe
@never_cache
def points(request: HttpRequest, as_csv: bool = False) -> HttpResponse:
    game, cohort, today = _game(request), cohort_of(request), dailies.today()
    try:
        period = Period(request.GET.get("period", Period.WEEK))
        day = date.fromisoformat(request.GET.get("day", str(today)))
    except ValueError:
        raise _no_such_table() from None
    if not date(2000, 1, 1) <= day <= today:
        raise _no_such_table()
    table = standings.table(game.name, period, day, cohort)
    if as_csv:
        charge(request)
        header = [_("Rank"), _("Player"), _("Days played"), _("Points")]
        rows = (
            [rank, each.player.label, each.days, each.points]
            for rank, each in table.everyone("days")
        )
        return spreadsheets.download(f"{game.name}-{period.key(day)}", header, rows)
    context = {
        **_page(request, game, table),
        **cohort_choices(request, cohort, Total.objects.filter(game=game.name, period=Period.ALL)),
        "period": period.value,
        "for_a_win": standings.FOR_A_WIN,
        "for_a_board": standings.FOR_A_BOARD,
        "cards_a_point": standings.CARDS_A_POINT,
    }
    if span := period.span(day):
        oldest = Challenge.objects.aggregate(day=Min("day"))["day"] or today
        context["first"], context["last"] = first, last = span
        context["earlier"] = str(first - _A_DAY) if oldest < first else None
        context["later"] = str(last + _A_DAY) if last < today else None
    return render(request, "leaderboard/points.html", context)


@require_safe
@never_cache
def skill(request: HttpRequest, as_csv: bool = False) -> HttpResponse:
    game, cohort = _game(request), cohort_of(request)
    table = ratings.table(game.name, cohort)
    if as_csv:
        charge(request)
        header = [_("Rank"), _("Player"), _("Games"), _("Rating")]
        rows = (
            [rank, each.player.label, each.games, each.value]
            for rank, each in table.everyone("games", "mu")
        )
        return spreadsheets.download(f"{game.name}-ratings", header, rows)
    context = {
        **_page(request, game, table),
        **cohort_choices(request, cohort, Rating.objects.filter(game=game.name)),
        "start": ratings.START,
        "provisional_games": PROVISIONAL_GAMES,
    }
    return render(request, "leaderboard/ratings.html", context)


def _game(request: HttpRequest) -> Game:
    game = GAMES.get(request.GET.get("game", next(iter(GAMES))))
    if game is None:
        raise _no_such_table()
    return game


def _page(request: HttpRequest, game: Game, ladder: Ladder[Any]) -> dict[str, Any]:
    page = ladder.rungs(request.GET.get("cursor"), ROWS_A_PAGE)
    rows, mine = page.rows, ladder.rung_of(current_player(request))
    if mine and mine not in rows:
        rows = [mine, *rows] if rows and mine[0] <= rows[0][0] else [*rows, mine]
    return {"game": game, "games": GAMES.values(), "rows": rows, "page": page}


def _no_such_table() -> NotFoundError:
    return NotFoundError(_("There are no such standings."))
