"""What a host does with rounds and stages: changing the plan, starting, ending and voiding."""

import re

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.fair_play import rulings
from games.lib.errors import ConflictError, ForbiddenError, InvalidError, NotFoundError
from games.models import Phase, Round, Ruling, Tournament, TournamentStage, VoidReason
from games.models.attempt import ID_PATTERN
from games.models.tournament import REASON_LENGTH
from games.players.models import Player
from games.races import invitational

from . import entries, hosting, lifecycle, plans, scoring, tournaments
from .state import TournamentState


@transaction.atomic
def start(host: Player, round_: Round) -> Tournament:
    """Begin a live round's countdown. A repeat does nothing."""
    state, round_ = _lock(host, round_)
    if not round_.live:
        raise ConflictError("not_live", _("Only a live round is started by the host."))
    if round_.race is None:
        raise ConflictError("not_open", _("The rounds before it must be final first."))
    if not round_.challenge:
        if not state.still_in.exists():
            raise ConflictError("too_few", _("Nobody has entered yet."))
        invitational.start(round_.race)
        tournaments.save(state.tournament)
    return state.tournament


@transaction.atomic
def end(host: Player, round_: Round) -> Tournament:
    """Make a round final now, and take the steps that follow. A repeat does nothing."""
    state = hosting.lock_rounds(tournaments.lock_as_host(host, round_.tournament))
    round_ = state.round_with_id(round_.pk)
    if round_.phase is Phase.UPCOMING:
        raise ConflictError("not_open", _("That round has not opened. Move it or remove it."))
    if round_.phase is not Phase.FINAL:
        lifecycle.end_round(round_)
        _record(host, round_, gettext_noop("Ended a round."))
    return lifecycle.advance(state.tournament)


@transaction.atomic
def change(host: Player, round_: Round, plan: plans.RoundPlan) -> Tournament:
    state, round_ = _lock(host, round_)
    _check_unopened(round_)
    if not plan.live:
        lifecycle.discard_lobby(round_)
    plans.check_round(plan, round_.number)
    plans.apply(plan, round_)
    round_.save()
    _record(host, round_, gettext_noop("Changed a round."))
    _check_plan(state.tournament)
    if round_.race:
        terms = {name: getattr(round_, name) for name in ("game", "by", "time_limit")}
        invitational.change(round_.race, due_at=round_.opens_at, **terms)
    return lifecycle.advance(state.tournament)


@transaction.atomic
def add(
    host: Player, tournament: Tournament, stage_number: int, plan: plans.RoundPlan
) -> Tournament:
    """Add a round at the end of a stage. The number after the last stage's makes a new stage."""
    state = _lock_unfinished(host, tournament)
    tournament = state.tournament
    if stage_number == len(state.stages) + 1:
        stage = tournament.stages.create(number=stage_number)
    else:
        stage = _unfinished_stage(state, stage_number)
    earlier = [each for each in state.rounds if each.stage.number <= stage_number]
    for each in reversed(state.rounds[len(earlier) :]):
        Round.objects.filter(pk=each.pk).update(number=each.number + 1)
    round_ = Round(tournament=tournament, stage=stage, number=len(earlier) + 1)
    plans.check_round(plan, round_.number)
    plans.apply(plan, round_)
    round_.save()
    _record(host, round_, gettext_noop("Added a round."))
    _check_plan(tournament)
    return lifecycle.advance(tournament)


@transaction.atomic
def remove(host: Player, round_: Round) -> Tournament:
    """The later rounds move up, and a stage goes with its only round."""
    state, round_ = _lock(host, round_)
    _check_unopened(round_)
    stage = round_.stage
    left = len(state.rounds_of(stage)) - 1
    if not left and stage == state.stage and not state.has_cut:
        raise ConflictError("last_round", _("It is the only round left. Change it instead."))
    _record(host, round_, gettext_noop("Removed a round."))
    lifecycle.discard_lobby(round_)
    Round.objects.filter(pk=round_.pk).delete()
    for each in state.rounds[round_.number :]:
        Round.objects.filter(pk=each.pk).update(number=each.number - 1)
    stages = TournamentStage.objects.all()
    if left:
        stages.filter(pk=stage.pk, best__gt=left).update(best=None)
    else:
        stages.filter(pk=stage.pk).delete()
        for later in state.stages[stage.number :]:
            stages.filter(pk=later.pk).update(number=later.number - 1)
    _check_plan(state.tournament)
    return lifecycle.advance(state.tournament)


@transaction.atomic
def change_stage(
    host: Player,
    tournament: Tournament,
    number: int,
    *,
    best: int | None,
    advance: int | None,
    halves: bool,
) -> Tournament:
    """Set how many rounds count and who goes through, until the stage's cut is made."""
    state = _lock_unfinished(host, tournament)
    stage = _unfinished_stage(state, number)
    rounds = [plans.of_round(each) for each in state.rounds_of(stage)]
    plans.check_stage(
        plans.StagePlan(rounds, best, advance, halves), state.rounds_of(stage)[-1].number
    )
    stage.best, stage.advance, stage.halves = best, advance, halves
    stage.save()
    tournaments.record(host, state.tournament, gettext_noop("Changed a stage."), f"#{number}")
    _check_plan(state.tournament)
    scoring.mark_outdated(state.tournament)
    return lifecycle.advance(state.tournament)


@transaction.atomic
def set_void(host: Player, round_: Round, attempt_id: str, reason: str | None) -> Tournament:
    """Void a result in a club's tournament or, with no reason, count it again."""
    tournament = tournaments.lock_as_host(host, round_.tournament)
    if tournament.club_id is None:
        raise ForbiddenError("public", _("A public result is ruled on at the organiser's desk."))
    challenge = TournamentState.of(tournament).round_with_id(round_.pk).challenge
    is_id = re.fullmatch(ID_PATTERN, attempt_id)
    attempt = challenge and is_id and challenge.attempts.filter(pk=attempt_id, ranked=True).first()
    if not attempt:
        raise NotFoundError(_("There is no such game."))
    if reason is None:
        rulings.apply(attempt, Ruling.NONE)
        VoidReason.objects.filter(attempt=attempt).delete()
    elif text := hosting.clean_text(reason, REASON_LENGTH):
        rulings.apply(attempt, Ruling.VOID)
        VoidReason.objects.update_or_create(attempt=attempt, defaults={"text": text})
    else:
        raise InvalidError("invalid", _("Give a reason. The player will see it."))
    return lifecycle.advance(tournament)


def _lock_unfinished(host: Player, tournament: Tournament) -> TournamentState:
    tournament = tournaments.lock_as_host(host, tournament)
    tournaments.check_not_ended(tournament)
    return hosting.lock_rounds(tournament)


def _lock(host: Player, round_: Round) -> tuple[TournamentState, Round]:
    state = _lock_unfinished(host, round_.tournament)
    return state, state.round_with_id(round_.pk)


def _check_unopened(round_: Round) -> None:
    if round_.challenge:
        raise ConflictError("opened", _("That round has opened, so it can only be ended."))


def _unfinished_stage(state: TournamentState, number: int) -> TournamentStage:
    if not 1 <= number <= len(state.stages):
        raise NotFoundError(_("There is no such stage."))
    if number < state.stage.number:
        raise ConflictError("cut_made", _("That stage is over, and its cut stands."))
    return state.stages[number - 1]


def _check_plan(tournament: Tournament) -> None:
    """Refuse the plan as it is now stored if it cannot be played. Otherwise announce it."""
    state = TournamentState.of(tournament)
    plans.check(
        [
            plans.StagePlan(
                [plans.of_round(each) for each in state.rounds_of(stage)],
                stage.best,
                stage.advance,
                stage.halves,
            )
            for stage in state.stages
        ]
    )
    entries.check_room(state, 0)
    lifecycle.retitle_rounds(state)
    tournaments.save(tournament, scores=True)


def _record(host: Player, round_: Round, action: str) -> None:
    tournaments.record(host, round_.tournament, action, f"#{round_.number}")
