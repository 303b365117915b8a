"""The result screen: where a finished attempt stands."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges.streaks import Streak, streak_of
from games.engine import Status
from games.lib.errors import NotFoundError
from games.lib.links import share_link
from games.models import Analysis, Attempt
from games.play import access
from games.players.identity import current_player
from games.templatetags.samedeal import duration
from leaderboard.boards.histogram import histogram
from leaderboard.boards.leaderboards import Leaderboard
from leaderboard.ranking.cohorts import Cohort

_SQUARES = 8


@require_safe
@never_cache
def result(request: HttpRequest, attempt_id: str) -> HttpResponse:
    attempt = access.view_attempt(current_player(request), attempt_id).attempt
    challenge = attempt.challenge
    if challenge is None or attempt.is_playing:
        raise NotFoundError(_("That game has no result."))
    context: dict[str, Any] = {"attempt": attempt, "challenge": challenge}
    if attempt.is_on_the_boards and not challenge.policy.has_race:
        cohort = Cohort(bots=attempt.by_bot)
        by_moves, *others = (Leaderboard(challenge, by, cohort) for by in challenge.policy.rankings)
        size = by_moves.size()
        streak = streak_of(attempt.player) if challenge.policy.earns_points else Streak()
        link = share_link(request, challenge.get_absolute_url())
        context |= {
            "moves_rank": by_moves.rank(attempt),
            "time_rank": others[0].rank(attempt) if others else None,
            "size": size,
            "percentile": 100 * by_moves.behind(attempt) // (size - 1) if size > 1 else None,
            "bars": None if attempt.by_bot else histogram(challenge, attempt),
            "streak": streak,
            "share_text": _share_text(attempt, by_moves.par, streak.current, link),
        }
    return render(request, "leaderboard/boards/result.html", context)


def _share_text(attempt: Attempt, par: Analysis, streak: int, link: str) -> str:
    """The text for "Share your result". It names no card and no move."""
    if attempt.status == Status.WON:
        filled = _SQUARES
        over = par.over_par(attempt)
        facts = [ngettext("%d move", "%d moves", attempt.moves) % attempt.moves]
        if par.is_perfect(attempt):
            facts.append("★ " + _("A perfect game"))
        elif over is not None:
            facts.append(_("%d over par") % over if over else _("level with par"))
        elif redeals := attempt.redeals:
            facts.append(ngettext("%d redeal", "%d redeals", redeals) % redeals)
        facts.append(duration(attempt.time_ms))
    else:
        counts = {"progress": attempt.progress, "cards": attempt.rules.cards}
        filled = min(attempt.progress * _SQUARES // attempt.rules.cards, _SQUARES - 1)
        facts = [_("%(progress)s of %(cards)s in order") % counts]
    facts += [f"🔥{streak}"] * bool(streak)
    squares = "🟩" * filled + "⬜" * (_SQUARES - filled)
    return "\n".join([f"SameDeal · {attempt.challenge}", squares, " · ".join(facts), link])
