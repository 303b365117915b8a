"""The API routes for par, advice and reviews. They answer 202 while the worker is busy."""

from dataclasses import asdict
from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Status
from pydantic import BaseModel

from games.engine import Outcome
from games.jobs.queue import Charge
from games.lib import limits
from games.lib.errors import ConflictError
from games.play import access, viewings
from games.web import auth
from games.web.schemas import responses

from . import advice, pars, reviews

router = Router(tags=["solver"])


class PendingOut(BaseModel):
    pending: Literal[True] = True


class ParOut(BaseModel):
    outcome: Outcome
    par: int | None
    par_proven: bool
    over_par: int | None = Field(description="Null unless this is a win without a redeal.")
    perfect: bool = Field(description="Whether it was won in a proven par.")
    set_par: bool = Field(description="Whether its player holds the par.")


class AdviceOut(BaseModel):
    seq: int = Field(description="The position that this is about.")
    outcome: Outcome
    moves: list[str] = Field(description="A solution, whose first move is the best move.")
    lower_bound: int
    proven: bool
    furthest: list[str] = Field(description="With no solution: the most progress that was found.")


class StepOut(BaseModel):
    action: str | None = Field(description="What led here. Null for the deal.")
    board: str
    moves: int = Field(description="The game's count of moves here. An undo may lower it.")
    outcome: Outcome
    needed: int | None = Field(description="The shortest known solution from here.")
    exact: bool = Field(description="Whether `outcome` and `needed` are proven.")
    wasted: int = Field(description="How many moves longer the action made the game.")
    lost: bool = Field(description="Whether a win was known before the action, and none after.")
    certain: bool = Field(description="Whether `wasted` and `lost` are proven.")
    better: str | None = Field(description="The solver's move, in place of a poor one.")


class ReviewOut(BaseModel):
    steps: list[StepOut]
    shows_moves: bool = Field(description="False until the challenge is final.")
    complete: bool = Field(description="False if the game was too long to review whole.")


@router.get(
    "/attempts/{attempt_id}/par",
    response={**responses(ParOut, 401, 404, 409), 202: PendingOut},
    auth=auth.ANYONE,
    openapi_extra=auth.OPTIONAL_AUTH,
)
def par(request: HttpRequest, attempt_id: str) -> ParOut | Status[PendingOut]:
    """The par of a finished attempt's deal, and how the attempt compares."""
    attempt = access.view_attempt(auth.viewer(request), attempt_id).attempt
    if attempt.is_playing:
        raise ConflictError("playing", _("A game is compared with par once it is over."))
    known = pars.request(attempt, _charge(request, limits.ANALYSES))
    if known is None:
        return Status(202, PendingOut())
    over_par = known.over_par(attempt)
    return ParOut(
        outcome=known.outcome,
        par=known.par,
        par_proven=known.proven,
        over_par=over_par,
        perfect=known.is_perfect(attempt),
        set_par=over_par is not None and known.set_by_id == attempt.player_id,
    )


@router.post(
    "/attempts/{attempt_id}/advice",
    response=responses(AdviceOut, 401, 403, 404, 409),
    auth=auth.PLAYERS,
)
def advise(request: HttpRequest, attempt_id: str) -> AdviceOut:
    """A solution from the present position of the caller's unranked attempt."""
    view = access.view_attempt(auth.player(request), attempt_id)
    known = advice.advise(view, _charge(request, limits.ADVICE))
    line, is_solved = known.line.split(), known.outcome is Outcome.SOLVED
    return AdviceOut(
        seq=view.attempt.seq,
        outcome=known.outcome,
        moves=line if is_solved else [],
        lower_bound=known.lower_bound,
        proven=known.proven,
        furthest=[] if is_solved else line,
    )


@router.get(
    "/attempts/{attempt_id}/review",
    response={**responses(ReviewOut, 401, 403, 404, 409), 202: PendingOut},
    auth=auth.ANYONE,
    openapi_extra=auth.OPTIONAL_AUTH,
)
def review(request: HttpRequest, attempt_id: str) -> ReviewOut | Status[PendingOut]:
    """Each position of a finished attempt, with the moves that were still needed."""
    view = access.view_attempt(auth.viewer(request), attempt_id)
    report = reviews.request(view, _charge(request, limits.ANALYSES))
    if report is None:
        return Status(202, PendingOut())
    viewings.record(view)
    return ReviewOut(**asdict(report))


def _charge(request: HttpRequest, rate: limits.Rate) -> Charge:
    """Only a new job counts against the caller's limits. Polling for its result is free."""
    player, address = auth.viewer(request), limits.address_of(request)

    def charge() -> None:
        limits.spend(rate, player.pk if player else address)
        limits.spend(limits.SOLVER_AN_ADDRESS, address)

    return charge
