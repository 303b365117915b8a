"""The player's table. The page has no cards in it: its script fetches them when ready."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from games.analysis import pars
from games.challenges import eligibility
from games.challenges.challenges import get_challenge
from games.engine import GAMES, Game
from games.play import access, attempts
from games.players.identity import current_player, player_or_new_guest
from games.races import ghosts

_JOINING = "samedeal_joining"
"""A cookie that leads from the Play button to the deal. A second click on Play sets it again."""
_JOINING_SECONDS = 300


@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    """The Play button. Only this POST can start an attempt, so a link or a reload cannot."""
    challenge = get_challenge(slug, current_player(request))
    eligibility.check_opened(challenge)
    eligibility.check_admitted(current_player(request), challenge)
    player_or_new_guest(request)
    request.session.modified = True  # This renews the session's cookie.
    response = redirect("deal", slug)
    response.set_cookie(
        _JOINING, slug, _JOINING_SECONDS, path=response.url, httponly=True, samesite="Lax"
    )
    return response


@require_safe
@never_cache
@ensure_csrf_cookie
def deal(request: HttpRequest, slug: str) -> HttpResponse:
    player = current_player(request)
    challenge = get_challenge(slug, player)
    response: HttpResponse
    if player and (attempt := attempts.under_way(player, challenge)):
        response = redirect("play", attempt.pk)
    elif player and request.COOKIES.get(_JOINING) == slug:
        response = _table(request, challenge.rules, challenge=challenge)
    else:
        response = redirect(challenge)
    response.delete_cookie(_JOINING, path=request.path, samesite="Lax")
    return response


@require_safe
@never_cache
@ensure_csrf_cookie
def practice(request: HttpRequest) -> HttpResponse:
    return _table(request, GAMES.get(request.GET.get("game", "")) or next(iter(GAMES.values())))


@require_safe
@never_cache
@ensure_csrf_cookie
def table(request: HttpRequest, attempt_id: str) -> HttpResponse:
    view = access.view_attempt(current_player(request), attempt_id)
    attempt = view.attempt
    if not view.is_player:
        return redirect(attempt)
    if attempt.challenge and attempt.challenge.policy.has_race and attempt.ranked:
        return redirect(attempt.challenge.race)
    if ghost := ghosts.raced_by(attempt):
        context = {"attempt": attempt, "ghost": ghost, "game": attempt.rules}
        return render(request, "races/ghost.html", context)
    return _table(request, attempt.rules, attempt=attempt, challenge=attempt.challenge)


def _table(request: HttpRequest, game: Game, **context: Any) -> HttpResponse:
    page = "play/practice.html"
    if challenge := context.get("challenge"):
        page, context["par"] = "play/challenge_table.html", pars.par_of(challenge)
    return render(request, page, {"game": game, "games": GAMES.values(), **context})
