"""Par: the shortest known solution of a deal, from the solver or from a player."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet
from django.utils import timezone

from games import engine
from games.engine import Move, Status
from games.jobs import queue
from games.jobs.queue import ANALYSIS, PROOFS, Job, Priority
from games.lib import events
from games.lib.prepared import prepared
from games.models import Analysis, Attempt, Challenge, Effort, Phase
from games.models.analysis import is_analysed
from games.models.deal import Dealt
from games.players.models import Player

logger = logging.getLogger(__name__)

_GLANCES_KEPT_FOR = timedelta(days=1)


@prepared
def _analyses(games: tuple[str, ...], boards: tuple[str, ...]) -> QuerySet[Analysis]:
    return Analysis.objects.select_related("set_by").filter(game__in=games, board__in=boards)


def analysis_of(game: str, board: str) -> Analysis:
    """What is known about a board, which may be nothing."""
    return _analyses.first((game,), (board,)) or Analysis(game=game, board=board)


def par_of(dealt: Dealt) -> Analysis:
    return analysis_of(dealt.game, dealt.deal)


def pars_of(many: Sequence[Dealt]) -> list[Analysis]:
    rows = _analyses(tuple(engine.GAMES), tuple({each.deal for each in many}))
    found = {(row.game, row.board): row for row in rows}
    return [found.get((each.game, each.deal)) or Analysis() for each in many]


@transaction.atomic
def record(
    game: str,
    board: str,
    solution: Sequence[Move] | None,
    *,
    lower_bound: int = 0,
    unwinnable: bool = False,
    effort: Effort = Effort.GLANCE,
    furthest: Sequence[Move] = (),
    set_by: Player | None = None,
) -> None:
    """Add to what is known about a board. Par only ever falls, and its bound only rises."""
    known = Analysis.objects.select_for_update().get_or_create(game=game, board=board)[0]
    if solution is not None and (known.par is None or len(solution) < known.par):
        known.par, known.set_by, known.uncredited = len(solution), set_by, None
        known.moves = solution
    elif known.par is None and furthest:
        known.moves = furthest
    known.lower_bound = max(known.lower_bound, lower_bound)
    known.unwinnable |= unwinnable
    known.effort = max(known.effort, effort)
    if known.par is not None and (known.unwinnable or known.lower_bound > known.par):
        logger.error("A solution disproves the solver's claim about analysis %d.", known.pk)
        known.lower_bound, known.unwinnable, known.effort = 0, False, Effort.THOROUGH
    if known.effort and (known.proven or known.unwinnable):
        known.effort = Effort.SETTLED
    known.save()


def record_wins(attempt_ids: Sequence[str], **signal: Any) -> None:
    """Make each of these wins its deal's par, if it beats the par or its challenge has none."""
    wins = Attempt.objects.filter(
        Q(challenge__isnull=False) | is_analysed(),
        ~is_analysed(par__lte=OuterRef("moves")),
        pk__in=attempt_ids,
        redeals=0,
    )
    # Take the best first: once it is the par, most of the others no longer beat it.
    while win := wins.select_related("player").order_by("moves", "time_ms").first():
        _record_win(win)
        wins = wins.exclude(pk=win.pk)
        if win.challenge_id:
            events.publish(events.ResultsChanged(win.challenge_id))


def winning_line(attempt: Attempt) -> list[Move] | None:
    """The moves of a win without a redeal, without those that were undone."""
    if attempt.status != Status.WON or attempt.redeals:
        return None
    line = []
    for text in attempt.log.order_by("seq").values_list("action", flat=True):
        if isinstance(action := engine.parse_action(text), Move):
            line.append(action)
        else:
            line.pop()
    return line


def apply_ruling(attempt: Attempt) -> None:
    """Keep a par that a held or void game set, since its moves do win, but credit nobody."""
    known = Analysis.objects.filter(game=attempt.game, board=attempt.deal)
    if not attempt.is_held_or_void:
        player = None if attempt.player.is_deleted else attempt.player
        known.filter(uncredited=attempt).update(set_by=player, uncredited=None)
    elif line := winning_line(attempt):
        own = known.filter(set_by=attempt.player, line=" ".join(map(str, line)))
        own.update(set_by=None, uncredited=attempt)


def request(attempt: Attempt, charge: queue.Charge | None = None) -> Analysis | None:
    """The par of a finished attempt's deal, or None until the solver has searched it once."""
    known = par_of(attempt)
    # A practice deal may have had no par when this game was won.
    if known.par is None or attempt.moves < known.par:
        _record_win(attempt)
        known = par_of(attempt)
    if known.effort:
        return known
    arguments = (attempt.game, attempt.deal, Effort.LOOK)
    queue.enqueue(ANALYSIS, Job.FIND_PAR, *arguments, priority=Priority.SHORT, charge=charge)
    return None


def plan(phases: tuple[Phase, ...], priority: Priority) -> None:
    """Queue a short search for the site's challenges in these phases, and then a thorough one."""
    for lane, effort in ((ANALYSIS, Effort.LOOK), (PROOFS, Effort.THOROUGH)):
        for game, deal in _deals_awaiting(effort, phases)(timezone.now()):
            queue.try_enqueue(lane, Job.FIND_PAR, game, deal, effort, priority=priority)


def delete_old_glances() -> None:
    old = timezone.now() - _GLANCES_KEPT_FOR
    stale = Analysis.objects.filter(effort=Effort.GLANCE, created_at__lt=old, set_by=None)
    if stale.exists():
        stale.delete()


@cache
def _deals_awaiting(effort: Effort, phases: tuple[Phase, ...]) -> prepared[tuple[str, str]]:
    """The query for the earliest few deals whose next search has this effort."""
    is_new, is_looked_at = ~is_analysed(effort__gte=Effort.LOOK), is_analysed(effort=Effort.LOOK)

    def earliest(now: datetime) -> QuerySet[Challenge, tuple[str, str]]:
        challenges = Challenge.objects.of_the_site().in_phase(*phases, now=now)
        awaiting = challenges.filter(is_new if effort is Effort.LOOK else is_looked_at)
        return awaiting.order_by("opens_at").values_list("game", "deal")[:4]

    return prepared(earliest)


def _record_win(attempt: Attempt) -> None:
    if (line := winning_line(attempt)) is not None:
        record(attempt.game, attempt.deal, line, set_by=None if attempt.private else attempt.player)
        if attempt.is_held_or_void:
            apply_ruling(attempt)
