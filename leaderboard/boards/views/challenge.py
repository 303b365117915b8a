"""A challenge's page, with its leaderboards."""

from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges import dailies
from games.challenges.challenges import get_challenge
from games.clubs import club_challenges
from games.lib.links import share_link
from games.lib.prepared import prepared
from games.models import Analysis, Challenge
from games.play.participation import participations_of
from games.players.identity import current_player
from games.web.anonymous_pages import render_cached
from games.web.shared_pages import render_shared

from .fragment import BoardsFragment

_TEMPLATE = "leaderboard/boards/challenge.html"


@require_safe
@never_cache
def challenge(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_challenge(slug, current_player(request))
    if found.is_being_raced:
        return redirect(found.race)
    fragment = BoardsFragment(request, found)

    def whole_context() -> dict[str, Any]:
        shared, personal = _contexts(request, found, fragment)
        return shared | personal

    # The pages of other kinds of challenge query for their club, race or tournament.
    if current_player(request) and found.policy.lasts_its_day:
        return render_shared(request, _TEMPLATE, *_contexts(request, found, fragment))
    return render_cached(request, _TEMPLATE, whole_context, (fragment.version, dailies.today()))


@require_safe
@never_cache
def boards(request: HttpRequest, slug: str) -> HttpResponse:
    """The part of a challenge's page that is fetched again when a result comes in."""
    found = get_challenge(slug, current_player(request))
    return HttpResponse(BoardsFragment(request, found).html())


def _contexts(
    request: HttpRequest, found: Challenge, fragment: BoardsFragment
) -> tuple[dict[str, Any], dict[str, Any]]:
    """What many readers may share, and what is for the page's personal parts."""
    player = current_player(request)
    (participation,) = participations_of(player, [found])
    shared = {
        "challenge": found,
        "next_is_ranked": participation.next_is_ranked,
        "is_newcomer": participation.is_newcomer,
        "may_manage": club_challenges.may_manage(player, found),
        "link": share_link(request, found.get_absolute_url()),
        "description": _description(fragment.par, fragment.size),
        "earlier": found.day and _daily_before.first(found.game, found.day),
        "later": found.day and _daily_after.first(found.game, found.day, dailies.today()),
    }
    personal = {"challenge": found, "participation": participation, "boards": fragment.html()}
    if player:
        personal["csrf_token"] = get_token(request)
    return shared, personal


@prepared
def _daily_before(game: str, day: date) -> QuerySet[Challenge]:
    return Challenge.objects.filter(game=game, day__lt=day).order_by("-day")[:1]


@prepared
def _daily_after(game: str, day: date, today: date) -> QuerySet[Challenge]:
    return Challenge.objects.filter(game=game, day__gt=day, day__lte=today).order_by("day")[:1]


def _description(par: Analysis, size: int) -> str:
    """The description in the preview of a shared link."""
    parts = [
        par.par is not None and _("Par is %d.") % par.par,
        size and ngettext("%d result so far.", "%d results so far.", size) % size,
        _("Everyone gets the same deal."),
    ]
    return " ".join(str(part) for part in parts if part)
