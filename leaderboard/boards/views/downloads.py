"""Downloads: a leaderboard as CSV, and a challenge's proof file."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.challenges.challenges import get_challenge
from games.engine import Ranking
from games.lib.downloads import Download
from games.lib.errors import NotFoundError
from games.models.attempt import status_choices
from games.players.identity import current_player
from leaderboard.boards import proof_file
from leaderboard.boards.leaderboards import Leaderboard
from leaderboard.ranking import spreadsheets
from leaderboard.ranking.views import (
    cohort_of,
    count_download,
)


@require_safe
@never_cache
def leaderboard_csv(request: HttpRequest, slug: str, by: str) -> Download:
    challenge = get_challenge(slug, current_player(request))
    if by not in challenge.policy.rankings:
        raise NotFoundError(_("There is no such board."))
    found = Leaderboard(challenge, Ranking(by), cohort_of(request))
    count_download(request)
    header = [_("Rank"), _("Player"), _("Result"), _("Moves"), _("Over par")]
    header += [_("Seconds"), _("In order"), _("Redeals")]
    statuses = {status: str(title) for status, title in status_choices()}
    rows = (
        [
            *(rank, each.player.label, statuses[each.status], each.moves),
            *(found.par.over_par(each), Seconds(each.time_ms), each.progress, each.redeals),
        ]
        for rank, each in found.all_rows("status", "moves", "time_ms", "progress", "redeals")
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
    proof_file.check_final(challenge)
    context = {
        "challenge": challenge,
        "command": f".venv/bin/python manage.py check_challenge ./{challenge.slug}.json "
        f"--commitment {challenge.commitment} --key {proof_file.site_key()}",
        "games": challenge.count_ranked(),
    }
    return render(request, "leaderboard/boards/proof.html", context)


@require_safe
@never_cache
def download_proof(request: HttpRequest, slug: str) -> Download:
    challenge = get_challenge(slug, current_player(request))
    count_download(request)
    proof_file.check_final(challenge)
    return Download(f"{challenge.slug}.json", "application/json", proof_file.proof_of(challenge))
