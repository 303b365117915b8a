"""The home page."""

from datetime import date, datetime

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges import dailies
from games.challenges.streaks import streak_of
from games.clubs import clubs
from games.lib.compression import compressed_page
from games.lib.prepared import prepared
from games.models import Challenge, Phase
from games.models.phase import phase_is
from games.play import attempts
from games.players.identity import current_player
from games.races import lobby
from games.tournaments.listings import teasers
from games.web.shared_pages import render_shared
from leaderboard.home.listings import Listing, listings_of

_TEMPLATE = "leaderboard/home/home.html"
_MAX_OTHERS = 10


@require_safe
@never_cache
@compressed_page
def home(request: HttpRequest) -> HttpResponse:
    player, today = current_player(request), dailies.todays()
    others = _other_challenges(tuple(each.pk for each in today), dailies.today(), timezone.now())
    listings = listings_of([*today, *others], player)
    cards, shown = listings[: len(today)], {each.participation.under_way for each in listings}
    under_way = [each for each in attempts.ranked_under_way(player) if each not in shown]
    context = {
        "dailies": cards,
        "suggested": _suggested(cards),
        "is_first_visit": all(each.participation.is_newcomer for each in cards),
        "left": sum(each.participation.is_left_to_play for each in cards),
        "others": listings[len(today) :],
        "under_way": under_way,
        "new_deals_at": dailies.next_opening(),
        "waiting": lobby.count_waiting_for(player),
        "tournaments": teasers(player),
        "is_preparing": len(today) < len(settings.DAILY_GAMES),
    }
    personal = {"streak": streak_of(player), "memberships": clubs.list_memberships(player)}
    if under_way or any(shown) or any(each.participation.result for each in listings):
        return render(request, _TEMPLATE, context | personal)  # Nobody else has these games.
    return render_shared(request, _TEMPLATE, context, personal)


@prepared
def _other_challenges(todays: tuple[int, ...], day: date, now: datetime) -> QuerySet[Challenge]:
    """An earlier daily may have been extended, and an organiser can add a daily of another game."""
    current = Challenge.objects.listed().filter(phase_is(Phase.OPEN, Phase.UPCOMING, now=now))
    return current.exclude(day__gt=day).exclude(pk__in=todays).order_by("opens_at")[:_MAX_OTHERS]


def _suggested(listings: list[Listing]) -> Listing | None:
    """The daily that is under way, or else the quickest that can still be played ranked."""
    return min(
        (each for each in listings if each.participation.is_left_to_play),
        key=lambda each: (each.participation.next_is_ranked, each.challenge.rules.minutes),
        default=None,
    )
