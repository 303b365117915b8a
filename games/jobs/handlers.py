"""What the worker does for each `queue.Job`. Every handler is safe to run twice."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from typing import TypeAlias, TypeVar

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
from games.solver.clock import Clock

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
TRIES = 25
"""How many deals one job tries, for each winnable one that it wants."""
_MEMORY = 300 << 20

_WonDeal: TypeAlias = tuple[str, solver.Solution]
"""A seed, and the solution that was found for its deal."""
Found = TypeVar("Found")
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
    found = _search(rules, board, seconds, advice.remaining_solution(attempt))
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
    if effort == Effort.LOOK:
        found = _search(rules, board, LOOK_SECONDS, known.solution)
    else:
        found = _in_background(_search, rules, board, _thorough_seconds(rules), known.solution)
    _record(rules, board, found, Effort(effort))


@_handles(Job.PREPARE_DAILY)
def prepare_daily(game: str, day_text: str, is_urgent: bool) -> None:
    """Find a winnable deal for a daily and, if there is time, search it thoroughly.

    If none is found, or its par could be proven but is not, nothing is made. The scheduler then
    finds that the daily is still missing, and queues this job again.
    """
    day, rules = date.fromisoformat(day_text), engine.get_game(game)
    if day < dailies.today() or Challenge.objects.filter(game=game, day=day).exists():
        return
    if is_urgent:
        deal = _find_winnable(rules, URGENT_DAILY_SECONDS)
    else:
        deal = _in_background(_find_winnable, rules, _thorough_seconds(rules))
    if deal is None:
        return
    seed, found = deal
    if solver.can_prove(rules) and not (found.proven or is_urgent):
        return
    with transaction.atomic():
        # The daily has another seed if another worker made it first.
        if dailies.create(game, day, seed).seed == seed:
            _record(rules, rules.deal(seed), found, Effort.LOOK if is_urgent else Effort.THOROUGH)


@_handles(Job.STOCK_UP)
def stock_up(game: str, count: int) -> None:
    """Add winnable deals to a game's stock until it has more than `count`, or none is found."""
    rules = engine.get_game(game)
    # Somebody may be waiting for the first deal, so that one gets the usual priority.
    find = partial(_in_background, _find_winnable) if count else partial(_find_winnable, threads=1)
    for _ in range(count + 1 - StockDeal.objects.filter(game=game).count()):
        if not (seed := _record_deal(rules, find(rules, STOCK_SECONDS))):
            return
        StockDeal.objects.create(game=game, seed=seed)


@_handles(Job.TRY_DEAL)
def try_deal(game: str) -> None:
    """Find one winnable deal for an organiser's search. Whatever its par, it is kept."""
    searching = DealSearch.objects.filter(game=game, tries_left__gt=0)
    if not searching.update(tries_left=F("tries_left") - 1):
        return
    rules = engine.get_game(game)
    if seed := _record_deal(rules, _find_winnable(rules, LOOK_SECONDS)):
        FoundDeal.objects.create(game=game, seed=seed, deal=engine.format_board(rules.deal(seed)))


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


def _find_winnable(
    rules: engine.Game, seconds: float, threads: int | None = None
) -> _WonDeal | None:
    """Try random seeds until one is won, and then look this long for a shorter win."""
    for _ in range(TRIES):
        seed = random_seed()
        first = solver.screen(rules, rules.deal(seed), memory=_MEMORY)
        if first.outcome is Outcome.SOLVED:
            return seed, _search(rules, rules.deal(seed), seconds, first.moves, threads)
    return None


def _record_deal(rules: engine.Game, deal: _WonDeal | None) -> str | None:
    """Record the par of a deal that was found, and return its seed."""
    if deal is None:
        return None
    seed, found = deal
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


def _search(
    rules: engine.Game,
    board: engine.Board,
    seconds: float,
    known: Sequence[engine.Move] | None = None,
    threads: int | None = None,
) -> solver.Solution:
    return solver.solve(rules, board, seconds=seconds, memory=_MEMORY, known=known, threads=threads)


def _in_background(search: Callable[..., Found], *arguments: object) -> Found:
    """Search at the lowest priority, and leave one core free if there are several.

    On Linux each thread has its own priority, which the threads that it starts inherit. The search
    runs on a new thread, so that this one is not slow later while it holds a database lock.
    """
    lower = partial(os.nice, 19) if sys.platform == "linux" else None
    threads = max(1, Clock().usual_threads() - 1)
    with ThreadPoolExecutor(1, initializer=lower) as thread:
        return thread.submit(search, *arguments, threads=threads).result()
