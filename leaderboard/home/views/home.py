"""The home page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges import dailies
from games.challenges.streaks import streak_of
from games.clubs import clubs
from games.models import Challenge, Phase
from games.play import attempts
from games.players.identity import current_player
from games.races import lobby
from games.tournaments.listings import teasers
from leaderboard.home.listings import Listing, listings_of


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player, new_deals_at = current_player(request), dailies.next_opening()
    today = dailies.todays()
    others = Challenge.objects.listed().in_phase(Phase.OPEN, Phase.UPCOMING)
    # An earlier daily may have been extended, and an organiser can add a daily of another game.
    others = others.exclude(day__gt=dailies.today()).exclude(pk__in=[each.pk for each in today])
    listings = listings_of([*today, *others.order_by("opens_at")[:10]], player)
    cards, shown = listings[: len(today)], {each.participation.under_way for each in listings}
    context = {
        "dailies": cards,
        "suggested": _suggested(cards),
        "is_first_visit": all(each.participation.is_newcomer for each in cards),
        "left": sum(each.participation.is_left_to_play for each in cards),
        "others": listings[len(today) :],
        "under_way": [each for each in attempts.ranked_under_way(player) if each not in shown],
        "new_deals_at": new_deals_at,
        "streak": streak_of(player),
        "waiting": lobby.waiting_for(player).count(),
        "memberships": clubs.memberships_of(player),
        "tournaments": teasers(player),
        "is_preparing": len(today) < len(settings.DAILY_GAMES),
    }
    return render(request, "leaderboard/home/home.html", context)


def _suggested(listings: list[Listing]) -> Listing | None:
    """The daily that is under way, or else the quickest that can still be played ranked."""
    return min(
        (each for each in listings if each.participation.is_left_to_play),
        key=lambda each: (each.participation.next_is_ranked, each.challenge.rules.minutes),
        default=None,
    )
