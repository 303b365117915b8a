"""Deriving each entry's points from the stored attempts, and checking that they agree."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple, TypeAlias

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games import engine
from games.models import Attempt, Challenge, Entry, Round, Tournament
from games.models.attempt import COUNTED
from games.models.tournament import table_order

from . import tournaments
from .state import TournamentState

Scores: TypeAlias = dict[str, list[int]]
"""As `Entry.scores`."""
_ENTRIES_A_SECOND = 500
"""Scoring reads every entry, so a large tournament takes in its new results less often."""


class Placing(NamedTuple):
    rank: int
    points: int
    has_won: bool


class Totals(NamedTuple):
    scores: Scores
    points: int
    wins: int
    order: int


def points_for(rank: int, players: int) -> int:
    return -(-100 * (players - rank + 1) // players)


def placings(round_: Round) -> dict[int, Placing]:
    """By player's id, the placing of everyone on the round's board who made a card move.

    Only entrants can play it ranked. One who has left since still counts, so that their leaving
    changes nobody's points.
    """
    if round_.challenge is None:
        return {}
    results = Attempt.objects.on_the_boards(round_.challenge).exclude(moves=F("redeals"))
    rows = list(results.values_list("player", "status", f"{round_.by}_order"))
    ranks = engine.ranks([order for _, _, order in rows])
    return {
        player: Placing(rank, points_for(rank, len(rows)), status == engine.Status.WON)
        for (player, status, _), rank in zip(rows, ranks, strict=True)
    }


def rescore(tournament: Tournament) -> None:
    """Bring the table up to date with the rounds whose results have changed.

    It reads and calculates with no lock, and then writes only the differences. If another process
    has scored in between, it writes nothing, and whatever is still outdated is found again.
    """
    _take_over_revisions(tournament)
    state = TournamentState.of(tournaments.reload(tournament))
    outdated = _outdated(state)
    if not outdated:
        return
    compared = list(_compared(state, {each: placings(each) for each in outdated}))
    changed = [
        Entry(pk=key, tournament=tournament, player_id=player, **due._asdict())
        for key, player, stored, due in compared
        if stored != due
    ]
    until = timezone.now() + timedelta(seconds=len(compared) // _ENTRIES_A_SECOND)
    with transaction.atomic():
        tournament = tournaments.lock(tournament)
        if tournament.scores_revision != state.tournament.scores_revision:
            return
        # An upsert is many times faster than `bulk_update`. Every row exists already.
        Entry.objects.bulk_create(
            changed, 500, update_conflicts=True, update_fields=Totals._fields, unique_fields=["id"]
        )
        for each, count in outdated.items():
            Round.objects.filter(pk=each.pk).update(scored_results=count, scored_until=until)
        tournaments.save(tournament, scores=True)


def mark_outdated(tournament: Tournament) -> None:
    """Have every round scored again. The tournament must be locked."""
    tournament.rounds.exclude(challenge=None).update(scored_results=None)
    tournaments.save(tournament, scores=True)


def faults(tournament: Tournament) -> list[str]:
    """How the stored table differs from the attempts. A round that awaits scoring is left out."""
    if not any(_faults(tournament)):
        return []
    # On a running server it may have been scored between two reads. Check again under the lock.
    with transaction.atomic():
        return list(_faults(tournaments.lock(tournament)))


def _faults(tournament: Tournament) -> Iterator[str]:
    before = TournamentState.of(tournament)
    by_round = {each: placings(each) for each in before.rounds}
    state = TournamentState.of(tournament)
    outdated = _outdated(state)
    scored = {each: found for each, found in by_round.items() if each not in outdated}
    for _, player, stored, due in _compared(state, scored):
        for name, stored_value, due_value in zip(Totals._fields, stored, due, strict=True):
            if stored_value != due_value:
                yield f"player {player} has {name} {stored_value}, but the games give {due_value}"
    # A cut stands whatever is voided later, so it cannot be made again to be compared.
    reached = dict(tournament.entries.values_list("player", "stage"))
    for player, stage in reached.items():
        if stage > tournament.current_stage:
            yield f"player {player} is in stage {stage}, which has not begun"
    for each, found in by_round.items():
        for player in found.keys() & reached.keys():
            if reached[player] < each.stage.number:
                yield f"player {player} has a result in round {each.number}, but missed its cut"


def _take_over_revisions(tournament: Tournament) -> None:
    """A ruling or a merge marks the challenge. Move the mark to its round, where it is cleared."""
    revised = Challenge.objects.filter(points_outdated=True, round__tournament=tournament)
    if revised.exists():
        with transaction.atomic():
            tournament = tournaments.lock(tournament)
            keys = list(revised.values_list("pk", flat=True))
            Challenge.objects.filter(pk__in=keys).update(points_outdated=False)
            tournament.rounds.filter(challenge__in=keys).update(scored_results=None)
            tournaments.save(tournament, scores=True)


def _outdated(state: TournamentState) -> dict[Round, int]:
    """The rounds that need scoring, each with its number of results."""
    found = {}
    for each in state.rounds:
        if each.challenge is None:
            continue
        is_marked = each.scored_results is None or each.challenge.points_outdated
        if is_marked or not each.settled:
            count = each.challenge.attempts.filter(COUNTED).count()
            if is_marked or count != each.scored_results:
                found[each] = count
    return found


def _compared(
    state: TournamentState, by_round: Mapping[Round, Mapping[int, Placing]]
) -> Iterator[tuple[int, int, Totals, Totals]]:
    """Each entry's id, its player's, its stored totals, and its totals with these placings."""
    fresh = {str(each.pk): found for each, found in by_round.items()}
    stages = {
        stage.number: ([str(each.pk) for each in state.rounds_of(stage)], stage.best)
        for stage in state.stages
    }
    rows = state.tournament.entries.values_list("pk", "player", "stage", *Totals._fields)
    for key, player, stage, *columns in rows:
        stored = Totals(*columns)
        if stage not in stages:  # The plan has changed since it was read.
            continue
        scores = dict(stored.scores)
        for round_key, found in fresh.items():
            if placing := found.get(player):
                scores[round_key] = [placing.points, int(placing.has_won)]
            else:
                scores.pop(round_key, None)
        yield key, player, stored, totals(scores, stage, *stages[stage])


def totals(scores: Scores, stage: int, round_keys: Sequence[str], best: int | None) -> Totals:
    own = sorted((scores[key] for key in round_keys if key in scores), reverse=True)
    points = sum(points for points, _ in own[:best])
    wins = sum(won for _, won in own)
    return Totals(scores, points, wins, table_order(stage, points, wins))
