"""A tournament's steps: opening a round, settling it, making the cut, and finishing.

The next step depends only on the database and the clock, and is chosen again under the
tournament's lock. So any process can take it, and no restart or second click takes it twice.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.challenges import stock
from games.lib import events
from games.lib.errors import NotFoundError
from games.lib.locks import advisory_lock
from games.lib.periodic import run_each
from games.models import Challenge, Phase, Race, Round, Tournament
from games.models.attempt import UNDER_WAY, lock_attempts
from games.models.tournament import LOBBY_OPENS, WINDOW_LENGTH, table_order
from games.play import endings
from games.players.models import Player
from games.races import invitational

from . import agenda, plans, scoring, tournaments
from .state import TournamentState

MISSED_AFTER = timedelta(minutes=10)
"""A live round that is held up this long past its time waits for the host, as its players left."""

_Step = Callable[[TournamentState], None]


def advance(tournament: Tournament) -> Tournament:
    """Score what has changed, take every step that is due, and return the tournament."""
    while True:
        scoring.rescore(tournament)
        tournament = tournaments.reload(tournament)
        if not _next_step(TournamentState.of(tournament)):  # Most calls then need no write lock.
            return tournament
        with transaction.atomic():
            state = TournamentState.of(tournaments.lock(tournament))
            if step := _next_step(state):
                step(state)


def advance_all() -> None:
    """Advance the tournaments that may have something due. The scheduler calls this."""
    run_each(partial(_advance_unless_deleted, each) for each in agenda.tournaments_due())


def _advance_unless_deleted(tournament: Tournament) -> None:
    with suppress(NotFoundError):
        advance(tournament)


def title_of_round(round_: Round) -> str:
    """The title of its challenge or race. It is stored, so it has no words to translate."""
    return f"{round_.tournament.title} #{round_.number}"


def retitle_rounds(state: TournamentState) -> None:
    """Follow a change of the tournament's title, or of its rounds' numbers."""
    for each in state.rounds:
        for row in filter(None, [each.race, each.challenge]):
            if row.title != (title := title_of_round(each)):
                type(row).objects.filter(pk=row.pk).update(title=title)


def update_lobbies(tournament: Tournament) -> None:
    """Give each live round that has not started the players who are in. Lock the tournament."""
    for race in Race.objects.filter(round__tournament=tournament, challenge=None).order_by("pk"):
        invitational.set_players(race, _racers(tournament))


def deal_in_late(state: TournamentState, players: Collection[Player]) -> None:
    """Give new entrants a game in each live round under way, with the clock already running."""
    for each in state.open_rounds:
        if each.race:
            invitational.add_latecomers(each.race, players)


def open_lobby(round_: Round) -> None:
    tournament = round_.tournament
    if round_.opens_at and round_.opens_at < timezone.now() - MISSED_AFTER:
        round_.opens_at = None
    race = Race(
        title=title_of_round(round_),
        game=round_.game,
        by=round_.by,
        time_limit=round_.time_limit or plans.TIME_LIMIT,
        due_at=round_.opens_at,
        club_id=tournament.club_id,
        stage_cards=tournament.stage_cards,
        host=tournament.host if tournaments.is_host(tournament.host, tournament) else None,
    )
    round_.race = invitational.create(race, _racers(tournament))
    round_.save()


def discard_lobby(round_: Round) -> None:
    """Delete the race of a live round that has not started, if it has one."""
    if race := round_.race:
        round_.race = None
        round_.save()
        invitational.discard(race)


def end_round(round_: Round) -> None:
    """Make a round that has opened final now. Games under way expire with their progress."""
    assert round_.challenge
    if round_.race:
        invitational.end(round_.race)
        return
    advisory_lock(round_.challenge.lock_name)
    challenge = Challenge.objects.select_for_update(no_key=True).get(pk=round_.challenge.pk)
    if challenge.is_final:
        return
    now = max(timezone.now(), challenge.opens_at + timedelta(microseconds=1))
    challenge.closes_at, challenge.sealed_at = min(challenge.closes_at, now), now
    challenge.save()
    playing = challenge.attempts.filter(UNDER_WAY)
    lock_attempts(playing)
    playing.update(deadline=timezone.now())
    endings.expire_overdue(playing)
    events.publish(events.ResultsChanged(challenge.pk))


def _next_step(state: TournamentState) -> _Step | None:
    tournament, now = state.tournament, timezone.now()
    unlinked = tournament.rounds.filter(challenge=None, race__challenge__isnull=False)
    if any(each.race and each.challenge for each in state.rounds) and unlinked.exists():
        return _link_races
    for each in state.rounds:
        if each.phase is Phase.FINAL and not each.settled:
            return partial(_settle, each)
    if tournament.ended_at:
        return None
    rounds = state.rounds_of(state.stage)
    for before, each in zip([None, *rounds], rounds, strict=False):
        if not (each.challenge or each.race) and _is_due(each, before, now):
            return partial(_open, each)
    if all(each.settled for each in rounds) and not state.held_results.exists():
        return _end_stage
    return None


def _is_due(round_: Round, before: Round | None, now: datetime) -> bool:
    is_next = before is None or before.settled
    if round_.live:
        return is_next or (round_.opens_at is not None and round_.opens_at <= now + LOBBY_OPENS)
    return (round_.opens_at <= now if round_.opens_at else is_next) and stock.has(round_.game)


def _link_races(state: TournamentState) -> None:
    for each in state.rounds:
        if each.race and each.challenge and not each.settled:
            each.save(update_fields=["challenge"])
    tournaments.save(state.tournament)


def _settle(round_: Round, state: TournamentState) -> None:
    assert round_.challenge
    advisory_lock(round_.challenge.lock_name)  # A start that began before it was final ends first.
    Challenge.objects.filter(pk=round_.challenge.pk, sealed_at=None).update(
        sealed_at=timezone.now()
    )
    playing = round_.challenge.attempts.filter(UNDER_WAY, ranked=True)
    lock_attempts(playing)
    playing.filter(deadline__gt=timezone.now()).update(deadline=timezone.now())
    endings.expire_overdue(playing)
    round_.settled, round_.scored_results = True, None
    round_.save()
    tournaments.save(state.tournament, scores=True)


def _open(round_: Round, state: TournamentState) -> None:
    if round_.live:
        open_lobby(round_)
    elif seed := stock.take(round_.game):
        _open_window(round_, seed)
    tournaments.save(state.tournament)


def _open_window(round_: Round, seed: str) -> None:
    """A window that was held up until after its close, by a cut or an outage, keeps its length."""
    now, closes_at = timezone.now(), round_.closes_at
    if closes_at is None or closes_at <= now:
        planned = closes_at - round_.opens_at if closes_at and round_.opens_at else WINDOW_LENGTH
        closes_at = now + planned
    challenge = Challenge(
        slug=f"round-{round_.tournament_id}-{round_.pk}",
        title=title_of_round(round_),
        game=round_.game,
        is_round=True,
        club_id=round_.tournament.club_id,
        opens_at=now,
        closes_at=closes_at,
    )
    challenge.deal_from(seed)
    challenge.save()
    round_.challenge = challenge
    round_.save()


def _end_stage(state: TournamentState) -> None:
    """Make the cut. The tournament ends with its last stage, or when no contest is left."""
    # With the challenges locked, no ruling can come between the last scoring and the cut.
    played = Challenge.objects.filter(round__stage=state.stage).order_by("pk")
    list(played.select_for_update(no_key=True).values_list("pk"))
    if state.held_results.exists():
        return
    scoring.rescore(state.tournament)
    tournament = tournaments.lock(state.tournament)
    through = state.still_in.filter(points__gt=0)
    if rank := state.cut_rank:
        for order in through.order_by("order").values_list("order", flat=True)[rank - 1 : rank]:
            through = through.filter(order__lte=order)
    if state.has_cut and through.count() >= (2 if state.stage.halves else 1):
        stage = tournament.current_stage = tournament.current_stage + 1
        through.update(stage=stage, points=0, wins=0, order=table_order(stage))
    else:
        tournament.ended_at = timezone.now()
    tournaments.save(tournament, scores=True)


def _racers(tournament: Tournament) -> list[int]:
    """If a tie on the cut line lets through more than a race takes, the earliest entrants race."""
    entries = tournament.entries.in_the_table().filter(stage=tournament.current_stage)
    return list(entries.order_by("pk").values_list("player", flat=True)[: invitational.MAX_RACERS])
