"""The review of a finished game: the moves still needed after each action, and the mistakes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import engine
from games.engine import Action, Command, Move, Outcome
from games.jobs import queue
from games.jobs.queue import Job
from games.lib.errors import ConflictError, ForbiddenError, RefusalError
from games.models import Attempt, Review
from games.play import access, action_log

MAX_ACTIONS = 500
"""A longer game is reviewed this far."""


class Point(NamedTuple):
    """The solver's view of one position, as it is stored."""

    needed: int | None
    lower_bound: int
    unwinnable: bool
    best: str | None

    @property
    def outcome(self) -> Outcome:
        return Outcome.of(solved=self.needed is not None, unwinnable=self.unwinnable)

    @property
    def is_exact(self) -> bool:
        return self.unwinnable or self.needed == self.lower_bound


@dataclass(frozen=True)
class Step:
    """A position, and the verdict on the action that led to it."""

    board: str
    outcome: Outcome
    needed: int | None
    exact: bool
    action: str | None = None
    moves: int = 0
    """The game's count of moves here, which an undo lowers in unranked play."""
    wasted: int = 0
    """How many moves longer this action made the game. It can be negative for an undo."""
    lost: bool = False
    """Whether a win without a redeal was known before this action, and none after."""
    certain: bool = True
    """Whether `wasted` and `lost` are proven, and not estimates."""
    better: str | None = None


@dataclass(frozen=True)
class ReviewResult:
    steps: list[Step]
    shows_moves: bool
    complete: bool


def refusal_for(view: access.AttemptView) -> RefusalError | None:
    """Why this viewer may not have the solver's findings yet, or None if they may."""
    attempt = view.attempt
    if attempt.is_playing:
        return ConflictError("playing", _("A game is reviewed once it is over."))
    if access.may_see_review(view):
        return None
    if view.is_player and attempt.challenge and attempt.challenge.policy.allows_retries:
        message = _("In golf a review is shown after the close, or once you give up the rest.")
        return ForbiddenError("not_final", message)
    return ForbiddenError("not_final", _("This review is shown once the challenge is final."))


def request(view: access.AttemptView, charge: queue.Charge | None = None) -> ReviewResult | None:
    """The review as this viewer may see it, or None while the solver works on it."""
    if refusal := refusal_for(view):
        raise refusal
    attempt = view.attempt
    stored = Review.objects.filter(attempt=attempt).first()
    if stored is None:
        queue.enqueue(queue.ANALYSIS, Job.REVIEW, attempt.pk, charge=charge)
        return None
    shows_moves = access.solver_may_name_moves(attempt)
    points = [Point(*point) for point in stored.points]
    steps = list(_steps(attempt, points, shows_moves))
    return ReviewResult(steps, shows_moves, complete=len(actions_of(attempt)) < len(steps))


def actions_of(attempt: Attempt) -> list[Action]:
    """The actions that changed the board."""
    return [action for action, _ in action_log.read(attempt) if action is not Command.RESIGN]


def _steps(attempt: Attempt, points: list[Point], shows_moves: bool) -> Iterator[Step]:
    position, first = attempt.opening_position(), points[0]
    yield Step(attempt.deal, first.outcome, first.needed, first.is_exact)
    for action, (before, after) in zip(actions_of(attempt), pairwise(points), strict=False):
        counted = position.moves
        position = position.apply(action)
        wasted, lost = 0, False
        if before.needed is not None and action is not Command.REDEAL:
            lost = after.needed is None
            if after.needed is not None:
                wasted = position.moves - counted + after.needed - before.needed
        is_poor = isinstance(action, Move) and (wasted > 0 or lost)
        yield Step(
            engine.format_board(position.board),
            after.outcome,
            after.needed,
            after.is_exact,
            action=str(action),
            moves=position.moves,
            wasted=wasted,
            lost=lost,
            certain=after.is_exact and (lost or before.is_exact),
            better=before.best if shows_moves and is_poor else None,
        )
