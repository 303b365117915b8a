"""The plan of a tournament, the checks that it can be played, and the usual plans."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import GAMES, Ranking
from games.lib.errors import InvalidError
from games.models import Round
from games.models.challenge import check_year
from games.races.invitational import MAX_RACERS
from games.races.lobby import MAX_TIME_LIMIT, MIN_TIME_LIMIT
from games.titles import unknown_game

MAX_ROUNDS = 100
MAX_ADVANCE = 1_000_000
TIME_LIMIT = 900
"""A live round's, in seconds, if it is given none."""
_ROUND_COLUMNS = ("game", "by", "live", "opens_at", "closes_at", "time_limit")


@dataclass(frozen=True)
class RoundPlan:
    game: str
    by: str = Ranking.MOVES.value
    live: bool = False
    opens_at: datetime | None = None
    closes_at: datetime | None = None
    time_limit: int | None = None
    is_exempt: bool = False
    """It has opened, or is held up past its close, so its own terms are not checked again."""


@dataclass(frozen=True)
class StagePlan:
    rounds: Sequence[RoundPlan]
    best: int | None = None
    advance: int | None = None
    halves: bool = False


class PlanError(InvalidError):
    """A plan cannot be played. `number` is that of the round which the message names, if any."""

    def __init__(self, message: str, number: int | None = None) -> None:
        super().__init__("impossible_plan", message)
        self.number = number


def check(stages: Sequence[StagePlan]) -> None:
    """Raise `PlanError` for the first thing that makes this plan impossible."""
    if not 1 <= sum(len(stage.rounds) for stage in stages) <= MAX_ROUNDS:
        raise PlanError(_("A tournament has from 1 to %d rounds.") % MAX_ROUNDS)
    number, advance = 0, None
    cut_at: datetime | None = None
    for stage_number, stage in enumerate(stages, start=1):
        if not stage.rounds:
            raise PlanError(_("Stage %d has no rounds.") % stage_number)
        previous_end, ends = cut_at, [cut_at]
        for plan in stage.rounds:
            number += 1
            waits_until = cut_at if plan.opens_at else previous_end
            if not plan.is_exempt and (fault := _round_fault(plan, waits_until, advance)):
                raise _error(number, fault)
            previous_end = _latest(waits_until, plan.opens_at, plan.closes_at)
            ends.append(previous_end)
        check_stage(stage, number)
        cut_at, advance = _latest(*ends), stage.advance


def check_round(plan: RoundPlan, number: int) -> None:
    """Check a round by itself, before it is stored among the others."""
    if fault := _round_fault(plan, None, None):
        raise _error(number, fault)


def check_stage(stage: StagePlan, last_round: int) -> None:
    if fault := _stage_fault(stage):
        raise _error(last_round, fault)


def of_round(round_: Round) -> RoundPlan:
    """A stored round's plan, with the real times of a window that has opened."""
    plan = RoundPlan(**{name: getattr(round_, name) for name in _ROUND_COLUMNS})
    if played := round_.challenge:
        closes_at = None if round_.live else played.closes_at
        return replace(plan, opens_at=played.opens_at, closes_at=closes_at, is_exempt=True)
    return replace(plan, is_exempt=bool(plan.closes_at and plan.closes_at <= timezone.now()))


def apply(plan: RoundPlan, round_: Round) -> None:
    for name in _ROUND_COLUMNS:
        setattr(round_, name, getattr(plan, name))
    if plan.live and plan.time_limit is None:
        round_.time_limit = TIME_LIMIT


def league(
    game: str, by: str, rounds: int, every: timedelta, opens_at: datetime | None = None
) -> StagePlan:
    """Windows that follow one another. Each opens at the same time on the clock of `opens_at`."""
    first = opens_at or timezone.localtime().replace(second=0, microsecond=0)
    moments = [first + every * count for count in range(rounds + 1)]
    return StagePlan(
        [
            RoundPlan(game, by, opens_at=moments[index], closes_at=moments[index + 1])
            for index in range(rounds)
        ]
    )


def with_final(stage: StagePlan, finalists: int, final: RoundPlan) -> list[StagePlan]:
    return [replace(stage, advance=finalists), StagePlan([final])]


def knockout(first: RoundPlan, players: int) -> list[StagePlan]:
    """Enough live rounds to halve this many players down to two, and then their final."""
    rest = [replace(first, opens_at=None)] * (max(players, 2) - 1).bit_length()
    *heats, final = [first, *rest[1:]]
    return [*(StagePlan([each], halves=True) for each in heats), StagePlan([final])]


def _round_fault(plan: RoundPlan, waits_until: datetime | None, advance: int | None) -> str | None:
    if plan.game not in GAMES:
        return unknown_game()
    if plan.by not in list(Ranking):
        return _("Its board must be “moves” or “time”.")
    try:
        for moment in filter(None, [plan.opens_at, plan.closes_at]):
            check_year(moment)
    except ValidationError as error:
        return error.messages[0]
    return _live_fault(plan, advance) if plan.live else _window_fault(plan, waits_until)


def _live_fault(plan: RoundPlan, advance: int | None) -> str | None:
    if plan.closes_at:
        return _("A live round has a time limit, and no closing time.")
    if plan.time_limit is not None and not MIN_TIME_LIMIT <= plan.time_limit <= MAX_TIME_LIMIT:
        return _("Its time limit must be from a minute to two hours.")
    if advance and advance > MAX_RACERS:
        return _("A live round takes at most %d players.") % MAX_RACERS
    return None


def _window_fault(plan: RoundPlan, waits_until: datetime | None) -> str | None:
    if plan.time_limit is not None:
        return _("Only a live round has a time limit.")
    if plan.closes_at is None:
        return None
    if plan.opens_at and plan.closes_at <= plan.opens_at:
        return _("It must close after it opens.")
    if plan.closes_at <= timezone.now():
        return _("Its closing time has passed.")
    if waits_until and plan.closes_at <= waits_until:
        return _("It would close before the round that it waits for is over.")
    return None


def _stage_fault(stage: StagePlan) -> str | None:
    if stage.advance is not None and stage.advance < 1:
        return _("The cut after it would let nobody through.")
    if stage.advance is not None and stage.advance > MAX_ADVANCE:
        return _("The cut after it can let at most %d through.") % MAX_ADVANCE
    if stage.advance is not None and stage.halves:
        return _("The cut after it can keep a number of players or half of them, but not both.")
    if stage.best is not None and not 1 <= stage.best <= len(stage.rounds):
        return _("Its stage can count from 1 to %d best rounds.") % len(stage.rounds)
    return None


def _error(number: int, fault: str) -> PlanError:
    return PlanError(_("Round %(number)d: %(fault)s") % {"number": number, "fault": fault}, number)


def _latest(*moments: datetime | None) -> datetime | None:
    return max(filter(None, moments), default=None)
