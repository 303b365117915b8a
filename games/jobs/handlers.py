"""What the worker does for each `queue.Job`. Every handler is safe to run twice."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from typing import TypeVar

from django.db import transaction
from django.db.models import F

from games import engine, solver
from games.analysis import advice, pars, reviews
from games.background import HANDLERS
from games.challenges import dailies
from games.engine import Outcome
from games.models import Attempt, Challenge, DealSearch, Effort, FoundDeal, Review, StockDeal
from games.models.challenge import random_seed
from games.play import action_log

from . import queue
from .queue import Job

ADVICE_SECONDS = 1.0
REVIEW_SECONDS = 12.0
URGENT_DAILY_SECONDS = 1.5
STOCK_SECONDS = 1.0
LOOK_SECONDS = 3.0
PROOF_SECONDS = 300.0
NO_PROOF_SECONDS = 20.0
"""The thorough search of a game that has no prover is shorter, since more time gains little."""
_MEMORY = 300 << 20


Handler = TypeVar("Handler", bound=Callable[..., None])


def _handles(job: Job) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS[job] = handler
        return handler

    return register


@_handles(Job.ADVISE)
def advise(attempt_id: str, seq: int) -> None:
    """Solve the position after action `seq`. The time is shared when other players are waiting."""
    attempt = Attempt.objects.get(pk=attempt_id)
    attempt.seq = seq  # The player may have moved on since asking.
    rules, board = attempt.rules, action_log.position_of(attempt).board
    seconds = ADVICE_SECONDS / (1 + 2 * queue.waiting_in(queue.ADVICE))
    found = solver.solve(
        rules, board, seconds=seconds, memory=_MEMORY, known=advice.remaining_solution(attempt)
    )
    furthest = () if found.outcome is Outcome.SOLVED else solver.furthest(rules, board)
    _record(rules, board, found, Effort.GLANCE, furthest)


@_handles(Job.FIND_PAR)
def find_par(game: str, deal: str, effort: int) -> None:
    """Look for a deal's shortest solution, unless it has had this much effort already."""
    known = pars.analysis_of(game, deal)
    if known.effort >= effort:
        return
    rules = engine.get_game(game)
    board = rules.parse_board(deal)
    search = partial(solver.solve, rules, board, memory=_MEMORY, known=known.solution)
    if effort == Effort.LOOK:
        found = search(seconds=LOOK_SECONDS)
    else:
        found = _at_low_priority(partial(search, seconds=_thorough_seconds(rules)))
    _record(rules, board, found, Effort(effort))


@_handles(Job.PREPARE_DAILY)
def prepare_daily(game: str, day_text: str, is_urgent: bool) -> None:
    """Try one random seed for a daily.

    If the solver does not win it, or cannot prove its par when there is time to, nothing is made.
    The scheduler then finds that the daily is still missing, and queues this job again.
    """
    day, rules, seed = date.fromisoformat(day_text), engine.get_game(game), random_seed()
    if day < dailies.today() or Challenge.objects.filter(game=game, day=day).exists():
        return
    board = rules.deal(seed)
    search = partial(solver.solve, rules, board, memory=_MEMORY)
    if is_urgent:
        found = search(seconds=URGENT_DAILY_SECONDS)
    else:
        found = _at_low_priority(partial(search, seconds=_thorough_seconds(rules)))
    needs_proof = solver.can_prove(rules) and not is_urgent
    if found.proven if needs_proof else found.outcome is Outcome.SOLVED:
        with transaction.atomic():
            # The daily has another seed if another worker made it first.
            if dailies.create(game, day, seed).seed == seed:
                _record(rules, board, found, Effort.LOOK if is_urgent else Effort.THOROUGH)


@_handles(Job.STOCK_UP)
def stock_up(game: str, count: int) -> None:
    """Try one random seed for the races' stock, unless that has grown past `count` meanwhile."""
    if StockDeal.objects.filter(game=game).count() > count:
        return
    if seed := _try_random_seed(game, STOCK_SECONDS):
        StockDeal.objects.create(game=game, seed=seed)


@_handles(Job.TRY_DEAL)
def try_deal(game: str) -> None:
    """Try one random seed for an organiser's search. Any winnable deal is kept for later ones."""
    searching = DealSearch.objects.filter(game=game, tries_left__gt=0)
    if not searching.update(tries_left=F("tries_left") - 1):
        return
    if seed := _try_random_seed(game, LOOK_SECONDS):
        deal = engine.format_board(engine.get_game(game).deal(seed))
        FoundDeal.objects.create(game=game, seed=seed, deal=deal)


@_handles(Job.REVIEW)
def review(attempt_id: str) -> None:
    """Store how many moves were still needed at each position of a finished game."""
    if Review.objects.filter(attempt=attempt_id).exists():
        return
    attempt = Attempt.objects.get(pk=attempt_id)
    length = min(len(reviews.actions_of(attempt)), reviews.MAX_ACTIONS) + 1
    boards = [position.board for position in action_log.positions_of(attempt)[:length]]
    par = pars.par_of(attempt)
    opening = solver.Solution(par.outcome, tuple(par.solution or ()), par.lower_bound)
    seconds = REVIEW_SECONDS * min(1, len(boards) / 20)
    found = solver.review(attempt.rules, boards, seconds=seconds, memory=_MEMORY, opening=opening)
    points = [
        reviews.Point(
            len(each.moves) if each.outcome is Outcome.SOLVED else None,
            each.lower_bound,
            each.outcome is Outcome.UNWINNABLE,
            str(each.moves[0]) if each.moves else None,
        )
        for each in found
    ]
    with transaction.atomic():
        Review.objects.get_or_create(attempt=attempt, defaults={"points": points})
        _record(attempt.rules, boards[0], found[0], Effort.GLANCE)


def _try_random_seed(game: str, seconds: float) -> str | None:
    """If the solver wins a random deal in this time, record its par and return its seed."""
    rules, seed = engine.get_game(game), random_seed()
    found = solver.solve(rules, rules.deal(seed), seconds=seconds, memory=_MEMORY)
    if found.outcome is not Outcome.SOLVED:
        return None
    _record(rules, rules.deal(seed), found, Effort.LOOK)
    return seed


def _thorough_seconds(rules: engine.Game) -> float:
    return PROOF_SECONDS if solver.can_prove(rules) else NO_PROOF_SECONDS


def _record(
    rules: engine.Game,
    board: engine.Board,
    found: solver.Solution,
    effort: Effort,
    furthest: tuple[engine.Move, ...] = (),
) -> None:
    pars.record(
        rules.name,
        engine.format_board(board),
        found.moves if found.outcome is Outcome.SOLVED else None,
        lower_bound=found.lower_bound,
        unwinnable=found.outcome is Outcome.UNWINNABLE,
        effort=effort,
        furthest=furthest,
    )


def _at_low_priority(search: Callable[[], solver.Solution]) -> solver.Solution:
    """Search at the lowest priority.

    On Linux each thread has its own priority, which the threads that it starts inherit. The search
    runs on a new thread, so that this one is not slow later while it holds a database lock.
    """
    lower = partial(os.nice, 19) if sys.platform == "linux" else None
    with ThreadPoolExecutor(1, initializer=lower) as thread:
        return thread.submit(search).result()
