"""A tournament's table, and each of its rounds, as CSV."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lib.downloads import Download
from games.lib.errors import ConflictError
from games.models import Round
from games.models.attempt import UNDER_WAY, status_choices
from games.players.identity import current_player
from games.tournaments import scoring, tournaments
from games.tournaments.state import TournamentState
from games.tournaments.table import Table
from leaderboard.ranking import spreadsheets
from leaderboard.ranking.views import count_download

from .downloads import Seconds


@require_safe
@never_cache
def table_csv(request: HttpRequest, tournament_id: str) -> Download:
    state = TournamentState.of(tournaments.get_tournament(tournament_id, current_player(request)))
    count_download(request)
    header = [_("Rank"), _("Player"), _("Stage"), _("Points"), _("Wins"), *map(str, state.rounds)]
    rows = (
        [row.rank, entry.player.label, entry.stage, entry.points, entry.wins, *row.rounds]
        for row in Table(state).all_rows()
        for entry in [row.entry]
    )
    return spreadsheets.download(f"tournament-{tournament_id}", header, rows)


@require_safe
@never_cache
def round_csv(request: HttpRequest, tournament_id: str, number: int) -> Download:
    state = TournamentState.of(tournaments.get_tournament(tournament_id, current_player(request)))
    round_ = state.round(number)
    if round_.challenge is None:
        raise ConflictError("not_open", _("That round has not opened yet."))
    count_download(request)
    header = [_("Rank"), _("Player"), _("Points"), _("Result"), _("Moves"), _("Seconds")]
    header += [_("In order"), _("Redeals")]
    words = {status: str(title) for status, title in status_choices()}
    words |= {"held": _("Held for review"), "void": _("Void"), "absent": _("Has not played")}
    name = f"tournament-{tournament_id}-round-{number}"
    return spreadsheets.download(name, header, _round_rows(state, round_, words))


def _round_rows(
    state: TournamentState, round_: Round, words: dict[str, str]
) -> Iterator[list[object]]:
    """The ranked results, then the games that earn no points, and then those who have no game."""
    assert round_.challenge
    placings = scoring.placings(round_)
    games = round_.challenge.attempts.filter(ranked=True).select_related("player")
    ended = games.exclude(UNDER_WAY).order_by("withheld", f"{round_.by}_order", "id")
    for game in ended.iterator():
        placing = placings.get(game.player_id)
        result = words["absent" if game.is_no_show else game.public_ruling or game.status]
        yield [
            *(placing and placing.rank, game.player.label, placing.points if placing else 0),
            *(result, game.moves, Seconds(game.time_ms), game.progress, game.redeals),
        ]
    for game in games.filter(UNDER_WAY).iterator():
        yield [None, game.player.label, None, words[game.status], *[None] * 4]
    absent = state.entries.filter(stage__gte=round_.stage.number).select_related("player")
    for entry in absent.exclude(player__in=games.values("player")).order_by("pk").iterator():
        yield [None, entry.player.label, 0, words["absent"], *[None] * 4]
