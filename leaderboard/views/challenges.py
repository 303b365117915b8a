"""The pages that show challenges with their results."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import GAMES, Ranking
from games.links import share_link
from games.models import Analysis, Challenge, Phase
from games.operations import clubs, dailies
from games.operations.challenges import get_challenge
from games.operations.standing import standings
from games.paging import Pager
from games.players.identity import current_player
from games.races import lobby
from games.titles import RANKING_TITLES
from leaderboard.boards import Board, results
from leaderboard.listings import listings_of
from leaderboard.records import streak_of

from .cohorts import cohort_choices, cohort_of

ROWS_A_PAGE = 20
CHALLENGES_A_PAGE = 30


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    today = dailies.todays()
    others = Challenge.objects.listed().in_phase(Phase.OPEN, Phase.UPCOMING)
    others = others.exclude(day__gte=dailies.today())  # An earlier daily may have been extended.
    listings = listings_of([*today, *others.order_by("opens_at")[:10]], current_player(request))
    context = {
        "dailies": listings[: len(today)],
        "others": listings[len(today) :],
        "streak": streak_of(current_player(request)),
        "races": lobby.raced_by(current_player(request)),
        "memberships": clubs.memberships_of(current_player(request)),
        "is_preparing": len(today) < len(GAMES),
    }
    return render(request, "leaderboard/home.html", context)


@require_safe
@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    opened = Challenge.objects.listed().in_phase(Phase.OPEN, Phase.CLOSED, Phase.FINAL)
    pager = Pager(opened, "opens_at", "id", descending=True)
    page = pager.page(request.GET.get("cursor"), CHALLENGES_A_PAGE)
    context = {"listings": listings_of(page.items, current_player(request)), "next": page.next}
    return render(request, "leaderboard/archive.html", context)


@require_safe
@never_cache
def challenge(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_challenge(slug, current_player(request))
    if found.is_being_raced:
        return redirect(found.race)
    context = _boards_context(request, found)
    context["standing"] = standings(current_player(request), [found])[0]
    context["link"] = share_link(request, found.get_absolute_url())
    context["description"] = _description(context["par"], context["size"])
    if found.day:
        series = Challenge.objects.filter(game=found.game).order_by("day")
        context["earlier"] = series.filter(day__lt=found.day).last()
        context["later"] = series.filter(day__gt=found.day, day__lte=dailies.today()).first()
    return render(request, "leaderboard/challenge.html", context)


@require_safe
@never_cache
def boards(request: HttpRequest, slug: str) -> HttpResponse:
    """The part of a challenge's page that is fetched again when a result comes in."""
    found = get_challenge(slug, current_player(request))
    return render(request, "leaderboard/boards.html", _boards_context(request, found))


def _description(par: Analysis, size: int) -> str:
    """For the preview of a shared link."""
    parts = [
        par.par is not None and _("Par is %d.") % par.par,
        size and ngettext("%d result so far.", "%d results so far.", size) % size,
        _("Everyone gets the same deal."),
    ]
    return " ".join(str(part) for part in parts if part)


def _boards_context(request: HttpRequest, challenge: Challenge) -> dict[str, Any]:
    cohort, tables = cohort_of(request), []
    for by in challenge.rankings:
        board = Board(challenge, by, cohort)
        sheet = board.sheet(request.GET.get(by), ROWS_A_PAGE)
        mine = board.row_of(current_player(request))
        elsewhere = (
            mine if mine and all(row.attempt != mine.attempt for row in sheet.rows) else None
        )
        is_above = bool(elsewhere and sheet.rows and elsewhere.rank <= sheet.rows[0].rank)
        cursors = {"previous": sheet.previous, "next": sheet.next}
        tables.append(
            {
                "by": by.value,
                "heading": RANKING_TITLES[by],
                "rows": sheet.rows,
                "mine_above": elsewhere if is_above else None,
                "mine_below": None if is_above else elsewhere,
                **{name: _turn(request, by, cursor) for name, cursor in cursors.items()},
            }
        )
    choices = cohort_choices(request, cohort, results().filter(challenge=challenge))
    return {
        "challenge": challenge,
        "tables": tables,
        "size": board.size(),
        "par": board.par,
        **choices,
    }


def _turn(request: HttpRequest, by: Ranking, cursor: str | None) -> str | None:
    """The query string that turns one board's page and leaves the other's."""
    if cursor is None:
        return None
    query = request.GET.copy()
    query[by] = cursor
    return f"?{query.urlencode()}"
