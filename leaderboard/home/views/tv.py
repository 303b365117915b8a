"""A page for a screen on a wall, which follows the best live game."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges import dailies
from games.engine import Ranking
from games.lib.links import share_link
from games.models import Attempt, Challenge
from games.play import access, live
from games.players.identity import current_player
from leaderboard.boards.leaderboards import Leaderboard, Row

_LEADERS = 3


@require_safe
@never_cache
def tv(request: HttpRequest) -> HttpResponse:
    attempt = _featured(request)
    context = {
        "attempt": attempt,
        "shows_cards": attempt
        and access.view_attempt(current_player(request), attempt.pk).shows_cards,
        "game": attempt and attempt.rules,
        "leaders": _leaders(),
        "address": share_link(request, "/"),
    }
    return render(
        request, "leaderboard/home/tv.html" if attempt else "leaderboard/home/off_air.html", context
    )


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    attempt = _featured(request)
    return JsonResponse({"attempt": attempt and attempt.pk})


@require_safe
@never_cache
def leaders(request: HttpRequest) -> HttpResponse:
    return render(request, "leaderboard/home/leaders.html", {"leaders": _leaders()})


def _featured(request: HttpRequest) -> Attempt | None:
    return live.featured(current_player(request), request.GET.get("showing", ""))


def _leaders() -> list[tuple[Challenge, list[Row]]]:
    return [
        (daily, [row for row in rows if row.attempt.status == "won"])
        for daily in dailies.todays()
        for rows in [Leaderboard(daily, Ranking.MOVES).rows_page(None, _LEADERS).rows]
    ]
