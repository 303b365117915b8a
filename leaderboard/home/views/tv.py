"""A page for a screen on a wall, which follows the best live game."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges import dailies
from games.engine import Ranking
from games.lib.errors import NotFoundError
from games.lib.links import share_link
from games.models import Attempt, Challenge, Race
from games.play import access, live
from games.players.identity import current_player
from games.races import lobby
from games.stage import race_scenes, scenes, screens
from leaderboard.boards.leaderboards import Leaderboard, Row

_LEADERS = 3


@require_safe
@never_cache
def tv(request: HttpRequest) -> HttpResponse:
    attempt = _featured(request)
    if race := _race_of(attempt):
        source = reverse("tv-race", args=[race.pk])
        return screens.render_screen(request, _race_scene(request, race), source, on_tv=attempt)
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


@require_safe
@never_cache
def race_scene(request: HttpRequest, race_id: str) -> HttpResponse:
    found = lobby.get_race(race_id, current_player(request))
    return screens.render_scene(request, _race_scene(request, found))


def _featured(request: HttpRequest) -> Attempt | None:
    """The TV stays with a race while it has the best game, and then shows how it ended."""
    viewer, showing = current_player(request), request.GET.get("showing", "")
    best = live.featured(viewer, showing)
    if best is None or best.pk != showing:
        with suppress(NotFoundError):
            shown = access.view_attempt(viewer, showing).attempt
            race = _race_of(shown)
            if race and (race == _race_of(best) or race_scenes.has_just_ended(race)):
                return shown
    return best


def _race_of(attempt: Attempt | None) -> Race | None:
    challenge = attempt.challenge if attempt and attempt.ranked else None
    return challenge.race if challenge and challenge.policy.has_race else None


def _race_scene(request: HttpRequest, race: Race) -> scenes.Scene:
    """The TV is a spectator, so it has the cards as late as any other, and never for a racer."""
    viewer = current_player(request)
    is_racing = viewer and viewer.attempts.filter(challenge__race=race).exists()
    delay = None if is_racing else race.spectator_delay
    return race_scenes.scene_of(race, delay=delay, showing=screens.boards_on_screen(request))


def _leaders() -> list[tuple[Challenge, list[Row]]]:
    return [
        (daily, [row for row in rows if row.attempt.status == "won"])
        for daily in dailies.todays()
        for rows in [Leaderboard(daily, Ranking.MOVES).rows_page(None, _LEADERS).rows]
    ]
