"""What can be taken away: a board as a spreadsheet, and a challenge's proof."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import number_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import limits
from games.engine import Ranking
from games.errors import NotFoundError
from games.models.attempt import status_choices
from games.operations.challenges import get_challenge
from games.players.identity import current_player
from leaderboard import proving, spreadsheets
from leaderboard.boards import Board

from .cohorts import cohort_of


def charge(request: HttpRequest) -> None:
    limits.spend(limits.DOWNLOADS, limits.address_of(request))


@require_safe
@never_cache
def board(request: HttpRequest, slug: str, by: str) -> HttpResponse:
    challenge = get_challenge(slug, current_player(request))
    if by not in challenge.rankings:
        raise NotFoundError(_("There is no such board."))
    found = Board(challenge, Ranking(by), cohort_of(request))
    charge(request)
    header = [_("Rank"), _("Player"), _("Result"), _("Moves"), _("Over par")]
    header += [_("Seconds"), _("In order"), _("Redeals")]
    statuses = {status: str(title) for status, title in status_choices()}
    rows = (
        [
            *(rank, each.player.label, statuses[each.status], each.moves),
            *(found.par.over_par(each), Seconds(each.time_ms), each.progress, each.redeals),
        ]
        for rank, each in found.everyone("status", "moves", "time_ms", "progress", "redeals")
    )
    return spreadsheets.download(f"{challenge.slug}-{by}", header, rows)


class Seconds(int):
    """Milliseconds, written as seconds with the reader's decimal sign."""

    def __str__(self) -> str:
        return number_format(f"{self // 1000}.{self % 1000:03}")


@require_safe
@never_cache
def proof(request: HttpRequest, slug: str) -> HttpResponse:
    challenge = get_challenge(slug, current_player(request))
    proving.check_final(challenge)
    context = {
        "challenge": challenge,
        "command": f"samedeal check_challenge ./{challenge.slug}.json "
        f"--commitment {challenge.commitment} --key {proving.site_key()}",
        "games": challenge.attempts.filter(ranked=True).count(),
    }
    return render(request, "leaderboard/proof.html", context)


@require_safe
@never_cache
def proof_file(request: HttpRequest, slug: str) -> HttpResponse:
    challenge = get_challenge(slug, current_player(request))
    charge(request)
    headers = {"Content-Disposition": content_disposition_header(True, f"{challenge.slug}.json")}
    return HttpResponse(proving.proof_of(challenge), "application/json", headers=headers)
