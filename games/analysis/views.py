"""The page that reviews a finished game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.play import access
from games.players.identity import current_player

from . import reviews


@require_safe
@never_cache
def review(request: HttpRequest, attempt_id: str) -> HttpResponse:
    view = access.view_attempt(current_player(request), attempt_id)
    reviews.check(view)
    attempt = view.attempt
    context = {"attempt": attempt, "challenge": attempt.challenge, "game": attempt.rules}
    return render(request, "analysis/review.html", context)
