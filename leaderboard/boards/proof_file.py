"""Writing a final challenge's proof file, which `games.fair_play.proofs` checks."""

from collections.abc import Iterator
from contextlib import closing

from django.conf import settings
from django.utils.translation import gettext as _

from games.engine import Status
from games.engine.results import NO_SHOW_ORDER
from games.fair_play import proofs
from games.lib import database
from games.lib.errors import ForbiddenError
from games.models import Attempt, Challenge
from games.play import action_log
from leaderboard.ranking.cohorts import Cohort

from .leaderboards import Leaderboard


def site_key() -> str:
    return proofs.public_key_hex(proofs.signing_key(str(settings.SECRET_KEY)))


def check_final(challenge: Challenge) -> None:
    """Refuse until the challenge is final and the scheduler has expired its unfinished games."""
    unfinished = Attempt.objects.under_way_in(challenge).filter(ranked=True)
    if not challenge.is_final or unfinished.exists():
        raise ForbiddenError("not_final", _("This can be checked once the challenge is final."))


def proof_of(challenge: Challenge) -> Iterator[bytes]:
    """Yield the file in pieces, all read from the database as it stood at one moment."""
    check_final(challenge)
    boards = {
        (by, bots): Leaderboard(challenge, by, Cohort(bots=bots))
        for bots in (False, True)
        for by in challenge.policy.rankings
    }
    same = ("slug", "game", "seed", "nonce", "commitment", "no_undo", "annulled")
    deal = proofs.Deal(
        board=challenge.deal,
        golf=challenge.policy.allows_retries,
        **{name: getattr(challenge, name) for name in same},
    )
    ranked = challenge.attempts.filter(ranked=True)
    games = action_log.with_logs(ranked.select_related("player").order_by("started_at", "id"))
    with database.snapshot(), closing(games):
        has_no_shows = ranked.filter(moves_order=NO_SHOW_ORDER).exists()
        document = {
            "format": proofs.FORMAT if has_no_shows else 1,
            "challenge": deal,
            "games": (_game(attempt, log) for attempt, log in games),
            "boards": (
                {"by": by, "bots": bots, "rows": ((rank, row.pk) for rank, row in board.all_rows())}
                for (by, bots), board in boards.items()
            ),
        }
        yield from proofs.write(document, proofs.signing_key(str(settings.SECRET_KEY)))


def _game(attempt: Attempt, log: list[tuple[str, int]]) -> proofs.Game:
    return proofs.Game(
        id=attempt.pk,
        player=attempt.player_id,
        name=attempt.player.name,
        bot=attempt.by_bot,
        ruling=attempt.public_ruling,
        actions=" ".join(action for action, _time in log),
        times=[time_ms for _action, time_ms in log],
        status=Status(attempt.status),
        moves=attempt.moves,
        progress=attempt.progress,
        time_ms=attempt.time_ms,
        no_show=attempt.moves_order == NO_SHOW_ORDER,
    )
