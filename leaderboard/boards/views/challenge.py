"""A challenge's page, with its leaderboards."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges import dailies
from games.challenges.challenges import get_challenge
from games.clubs import club_challenges
from games.engine import Ranking
from games.lib.links import share_link
from games.models import Analysis, Attempt, Challenge
from games.play.participation import participations_of
from games.players.identity import current_player
from games.titles import RANKING_TITLES
from leaderboard.boards.leaderboards import Leaderboard
from leaderboard.ranking.views import cohort_choices, cohort_of

ROWS_PER_PAGE = 20


@require_safe
@never_cache
def challenge(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_challenge(slug, current_player(request))
    if found.is_being_raced:
        return redirect(found.race)
    context = _boards_context(request, found)
    context["participation"] = participations_of(current_player(request), [found])[0]
    context["may_manage"] = club_challenges.may_manage(current_player(request), found)
    context["link"] = share_link(request, found.get_absolute_url())
    context["description"] = _description(context["par"], context["size"])
    if found.day:
        series = Challenge.objects.filter(game=found.game).order_by("day")
        context["earlier"] = series.filter(day__lt=found.day).last()
        context["later"] = series.filter(day__gt=found.day, day__lte=dailies.today()).first()
    return render(request, "leaderboard/boards/challenge.html", context)


@require_safe
@never_cache
def boards(request: HttpRequest, slug: str) -> HttpResponse:
    """The part of a challenge's page that is fetched again when a result comes in."""
    found = get_challenge(slug, current_player(request))
    return render(request, "leaderboard/boards/boards.html", _boards_context(request, found))


def _description(par: Analysis, size: int) -> str:
    """The description in the preview of a shared link."""
    parts = [
        par.par is not None and _("Par is %d.") % par.par,
        size and ngettext("%d result so far.", "%d results so far.", size) % size,
        _("Everyone gets the same deal."),
    ]
    return " ".join(str(part) for part in parts if part)


def _boards_context(request: HttpRequest, challenge: Challenge) -> dict[str, Any]:
    cohort, tables = cohort_of(request), []
    for by in challenge.policy.rankings:
        board = Leaderboard(challenge, by, cohort)
        page = board.rows_page(request.GET.get(by), ROWS_PER_PAGE)
        mine = board.row_of(current_player(request))
        elsewhere = mine if mine and all(row.attempt != mine.attempt for row in page.rows) else None
        is_above = bool(elsewhere and page.rows and elsewhere.rank <= page.rows[0].rank)
        cursors = {"previous": page.previous, "next": page.next}
        tables.append(
            {
                "by": by.value,
                "heading": RANKING_TITLES[by],
                "podium": page.podium,
                "rows": page.rows[len(page.podium) :],
                "mine_above": elsewhere if is_above else None,
                "mine_below": None if is_above else elsewhere,
                **{name: _page_link(request, by, cursor) for name, cursor in cursors.items()},
            }
        )
    choices = cohort_choices(request, cohort, Attempt.objects.on_the_boards(challenge))
    return {
        "challenge": challenge,
        "tables": tables,
        "size": board.size(),
        "par": board.par,
        **choices,
    }


def _page_link(request: HttpRequest, by: Ranking, cursor: str | None) -> str | None:
    """The query string that changes one leaderboard's page and keeps the other's.

    It also names the leaderboard for a narrow screen to show.
    """
    if cursor is None:
        return None
    query = request.GET.copy()
    query[by], query["by"] = cursor, by
    return f"?{query.urlencode()}"
