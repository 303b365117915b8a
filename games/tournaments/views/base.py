"""Finding the tournament that a page's address names."""

from django.http import HttpRequest

from games.players.identity import current_player
from games.players.models import Player
from games.tournaments import tournaments
from games.tournaments.state import TournamentState

_POLL_MS, _SLOW_POLL_MS, _MS_AN_ENTRANT = 3000, 60_000, 40


def state_for(request: HttpRequest, tournament_id: str) -> TournamentState:
    return TournamentState.of(tournaments.get_tournament(tournament_id, current_player(request)))


def hosted(request: HttpRequest, tournament_id: str) -> tuple[Player, TournamentState]:
    """The host, and the tournament. Anyone else is refused."""
    state = state_for(request, tournament_id)
    return tournaments.require_host(current_player(request), state.tournament.club_id), state


def poll_interval(entrants: int) -> int:
    """The milliseconds between a page's refreshes. However many enter, they cost about the same."""
    return min(max(_POLL_MS, _MS_AN_ENTRANT * entrants), _SLOW_POLL_MS)
