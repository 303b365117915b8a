"""Writing a final challenge's proof file, which `games.fair_play.proofs` checks."""

from collections.abc import Iterator
from itertools import groupby

from django.conf import settings
from django.utils.translation import gettext as _

from games.engine import Status
from games.engine.results import NO_SHOW_ORDER
from games.fair_play import proofs
from games.lib import database
from games.lib.errors import ForbiddenError
from games.models import Attempt, Challenge, LoggedAction
from games.models.attempt import UNDER_WAY
from leaderboard.ranking.cohorts import Cohort
from leaderboard.ranking.placings import batches

from .leaderboards import Leaderboard


def site_key() -> str:
    return proofs.public_key_hex(proofs.signing_key(str(settings.SECRET_KEY)))


def check_final(challenge: Challenge) -> None:
    """Refuse until the challenge is final and the scheduler has expired its unfinished games."""
    if not challenge.is_final or challenge.attempts.filter(UNDER_WAY, ranked=True).exists():
        raise ForbiddenError("not_final", _("This can be checked once the challenge is final."))


def proof_of(challenge: Challenge) -> bytes:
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
    with database.snapshot():
        games = list(_games(challenge))
        rows = [
            proofs.Leaderboard(*key, [(rank, attempt.pk) for rank, attempt in board.all_rows()])
            for key, board in boards.items()
        ]
    version = proofs.FORMAT if any(game.no_show for game in games) else 1
    proof = proofs.Proof(version, deal, games, rows)
    return proofs.write(proof, proofs.signing_key(str(settings.SECRET_KEY)))


def _games(challenge: Challenge) -> Iterator[proofs.Game]:
    ranked = challenge.attempts.filter(ranked=True).select_related("player")
    for attempts in batches(ranked.order_by("started_at", "id").iterator(2000)):
        rows = LoggedAction.objects.filter(attempt__in=attempts).order_by("attempt", "seq")
        entries = rows.values_list("attempt", "action", "time_ms")
        logs = {key: list(log) for key, log in groupby(entries, lambda entry: entry[0])}
        yield from (_game(attempt, logs.get(attempt.pk, [])) for attempt in attempts)


def _game(attempt: Attempt, log: list[tuple[str, str, int]]) -> proofs.Game:
    return proofs.Game(
        id=attempt.pk,
        player=attempt.player_id,
        name=attempt.player.name,
        bot=attempt.by_bot,
        ruling=attempt.public_ruling,
        actions=" ".join(entry[1] for entry in log),
        times=[entry[2] for entry in log],
        status=Status(attempt.status),
        moves=attempt.moves,
        progress=attempt.progress,
        time_ms=attempt.time_ms,
        no_show=attempt.moves_order == NO_SHOW_ORDER,
    )
