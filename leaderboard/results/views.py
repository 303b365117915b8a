"""The part of the result panel that the table fetches once a game is over."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.analysis import pars
from games.challenges import dailies
from games.challenges.streaks import Streak, streak_of
from games.engine import Status
from games.lib.errors import NotFoundError
from games.lib.links import share_link
from games.models import Attempt, Challenge
from games.play import access
from games.play.participation import participations_of
from games.players.identity import current_player
from games.players.models import Player
from leaderboard.boards.histogram import histogram
from leaderboard.boards.leaderboards import Leaderboard
from leaderboard.profiles.bests import improvement_by
from leaderboard.ranking.cohorts import Cohort

from .course import as_squares, course_of
from .sharing import share_text

_SMALLEST_FIELD_FOR_HISTOGRAM = 3


@require_safe
@never_cache
def result(request: HttpRequest, attempt_id: str) -> HttpResponse:
    view = access.view_attempt(current_player(request), attempt_id)
    attempt, challenge = view.attempt, view.attempt.challenge
    if attempt.is_playing or not (challenge or view.is_player):
        raise NotFoundError(_("That game has no result."))
    context: dict[str, Any] = {"attempt": attempt, "challenge": challenge}
    is_race = bool(challenge and challenge.policy.has_race and attempt.ranked)
    if challenge and attempt.is_on_the_boards and not is_race:
        context |= _ranks(attempt, challenge)
        if view.is_player:
            context |= _sharing(request, attempt, challenge)
    if view.is_player:
        context["improvement"] = improvement_by(attempt)
        if challenge and not is_race:
            may_retry = challenge.policy.allows_retries and challenge.takes_ranked
            context |= {"leads_on": True, "may_retry": attempt.ranked and may_retry}
            context |= _next_daily(attempt.player)
    return render(request, "leaderboard/results/details.html", context)


def _ranks(attempt: Attempt, challenge: Challenge) -> dict[str, Any]:
    cohort = Cohort(bots=attempt.by_bot)
    by_moves, *others = (Leaderboard(challenge, by, cohort) for by in challenge.policy.rankings)
    size = by_moves.size()
    has_histogram = size >= _SMALLEST_FIELD_FOR_HISTOGRAM and not attempt.by_bot
    bars = histogram(challenge, attempt) if has_histogram else []
    return {
        "moves_rank": by_moves.rank(attempt),
        # Games without a win have the same place on both boards.
        "time_rank": others[0].rank(attempt) if others and attempt.status == Status.WON else None,
        "size": size,
        "percentile": 100 * by_moves.behind(attempt) // (size - 1) if size > 1 else None,
        "bars": bars if len(bars) > 1 else [],
    }


def _sharing(request: HttpRequest, attempt: Attempt, challenge: Challenge) -> dict[str, Any]:
    streak = streak_of(attempt.player) if challenge.policy.earns_points else Streak()
    course, link = course_of(attempt), share_link(request, challenge.get_absolute_url())
    return {
        "streak": streak,
        "squares": as_squares(course),
        "kinds": {part.kind.name.lower() for part in course},
        "share_text": share_text(attempt, course, pars.par_of(challenge), streak.current, link),
    }


def _next_daily(player: Player) -> dict[str, Any]:
    """Today's daily that is under way, or else the quickest that can still be played ranked."""
    todays = sorted(dailies.todays(), key=lambda daily: daily.rules.minutes)
    left = [
        (daily, participation)
        for daily, participation in zip(todays, participations_of(player, todays), strict=True)
        if participation.is_left_to_play and not participation.needs_account
    ]
    if not left:
        return {}
    daily, participation = min(left, key=lambda pair: pair[1].next_is_ranked)
    return {"next_daily": daily, "next_participation": participation}
