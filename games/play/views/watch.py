"""The list of live games, and the page for watching one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.challenges import eligibility
from games.fair_play import moderation
from games.play import access, attempts
from games.play.live import live_games
from games.play.participation import participations_of
from games.players.identity import current_player, player_or_new_guest
from games.realtime.hub import hub

GAMES_PER_PAGE = 30


@require_safe
@never_cache
def live(request: HttpRequest, fragment: bool = False) -> HttpResponse:
    page = live_games(viewer=current_player(request)).page(
        request.GET.get("cursor"), GAMES_PER_PAGE
    )
    games = [(attempt, hub.watcher_count(attempt.pk)) for attempt in page.items]
    template = "play/live_list.html" if fragment else "play/live.html"
    return render(request, template, {"live_games": games, "next": page.next})


@require_safe
@never_cache
def watch(request: HttpRequest, attempt_id: str) -> HttpResponse:
    viewer = current_player(request)
    view = access.view_attempt(viewer, attempt_id)
    attempt, challenge = view.attempt, view.attempt.challenge
    if challenge and challenge.is_being_raced:
        return redirect(challenge.race)
    context = {
        "view": view,
        "may_review": access.may_see_review(view),
        "may_report": moderation.may_report(attempt) and not view.is_player,
        "attempt": attempt,
        "challenge": challenge,
        "game": attempt.rules,
        "participation": participations_of(viewer, [challenge])[0] if challenge else None,
    }
    return render(request, "play/watch.html", context)


@require_POST
def give_up(request: HttpRequest, attempt_id: str) -> HttpResponse:
    """Give up one's own ranked attempt at this game's challenge, and return to watch it."""
    attempt = access.view_attempt(current_player(request), attempt_id).attempt
    if attempt.challenge:
        eligibility.check_admitted(current_player(request), attempt.challenge)
        attempts.give_up(player_or_new_guest(request), attempt.challenge)
    return redirect(attempt)
