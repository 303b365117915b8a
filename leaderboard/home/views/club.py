"""A club's front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges import dailies
from games.clubs import clubs
from games.clubs.forms import ClubChallengeForm
from games.lib.links import share_link
from games.lib.paging import Pager
from games.models import Challenge
from games.players.identity import current_player
from games.players.models import Club
from games.races import lobby
from games.races.forms import ClubRaceForm
from games.races.state import RaceState
from games.tournaments import listings as tournament_listings
from leaderboard.home.listings import listings_of
from leaderboard.ranking.cohorts import Cohort

CHALLENGES_PER_PAGE = 10
_RACES = 5


@require_safe
@never_cache
def club(request: HttpRequest, club_id: str) -> HttpResponse:
    member = clubs.get_membership(current_player(request), club_id)
    found, player = member.club, member.player
    shown = Challenge.objects.listed(found)
    if member.moderates:  # No other page leads to a club's unlisted challenges.
        shown |= Challenge.objects.filter(club=found, unlisted=True).with_policy(has_race=False)
    pager = Pager(shown, "opens_at", "id", descending=True)
    page = pager.page(request.GET.get("cursor"), CHALLENGES_PER_PAGE)
    context = {
        "club": found,
        "member": member,
        "size": found.memberships.count(),
        "dailies": listings_of(dailies.todays(), player, Cohort(found)),
        "challenges": listings_of(page.items, player),
        "next": page.next,
        "tournaments": tournament_listings.current(found.tournaments.all(), player),
        "has_past_tournaments": found.tournaments.exclude(ended_at=None).exists(),
        "race_states": _race_states(found),
        "race_form": ClubRaceForm(auto_id="race-%s"),
        "challenge_form": ClubChallengeForm(auto_id="challenge-%s"),
    }
    if member.moderates and found.invitation:
        context["link"] = share_link(request, found.invitation_path)
    return render(request, "leaderboard/home/club.html", context)


@require_safe
@never_cache
def races(request: HttpRequest, club_id: str) -> HttpResponse:
    """The part of the page that is fetched again every few seconds."""
    found = clubs.get_membership(current_player(request), club_id).club
    return render(request, "races/list.html", {"race_states": _race_states(found)})


def _race_states(found: Club) -> list[RaceState]:
    """The club's current races, and then the latest that are over."""
    current = lobby.current(found).order_by("-created_at")[: 4 * _RACES]
    past = lobby.listed_in(found).exclude(challenge=None).order_by("-created_at")[:_RACES]
    return [RaceState.of(race) for race in dict.fromkeys([*current, *past])]
