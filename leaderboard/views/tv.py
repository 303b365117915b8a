"""A page for a screen on a wall, which follows the best live game."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import Ranking
from games.links import share_link
from games.models import Attempt, Challenge
from games.operations import access, dailies, live
from games.players.identity import current_player
from leaderboard.boards import Board, Row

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
        request, "leaderboard/tv.html" if attempt else "leaderboard/off_air.html", context
    )


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    attempt = _featured(request)
    return JsonResponse({"attempt": attempt and attempt.pk})


@require_safe
@never_cache
def leaders(request: HttpRequest) -> HttpResponse:
    return render(request, "leaderboard/leaders.html", {"leaders": _leaders()})


def _featured(request: HttpRequest) -> Attempt | None:
    return live.featured(current_player(request), request.GET.get("showing", ""))


def _leaders() -> list[tuple[Challenge, list[Row]]]:
    return [
        (daily, [row for row in rows if row.attempt.status == "won"])
        for daily in dailies.todays()
        for rows in [Board(daily, Ranking.MOVES).sheet(None, _LEADERS).rows]
    ]
