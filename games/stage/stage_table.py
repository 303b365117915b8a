"""The table of one of a tournament's stages, with how its latest round has changed it.

An entry's stored points start again at a cut, so these are added up from its rounds.
"""

from typing import NamedTuple

from games import engine
from games.lib import cache
from games.models import Round, TournamentStage
from games.tournaments import scoring
from games.tournaments.state import TournamentState

from .scenes import MOST_NAMES


class Row(NamedTuple):
    player_id: int
    rank: int
    points: int
    gained: int
    climbed: int
    """By how many ranks. It is 0 if the stage had no table before."""
    row_before: int
    is_through: bool


class StageTable(NamedTuple):
    rows: list[Row]
    """Only the first `MOST_NAMES`."""
    size: int
    through: int


def table_of(state: TournamentState, stage: TournamentStage, latest: Round | None) -> StageTable:
    tournament = state.tournament
    key = cache.stage_table_key(tournament.pk, stage.number, latest.pk if latest else None)
    return cache.get_or_set(key, lambda: _build(state, stage, latest), version=tournament.revision)


def _build(state: TournamentState, stage: TournamentStage, latest: Round | None) -> StageTable:
    entries = state.entries.filter(stage__gte=stage.number).order_by("pk")
    rows = list(entries.values_list("player", "stage", "scores"))

    def totals(left_out: Round | None) -> list[scoring.Totals]:
        keys = [str(each.pk) for each in state.rounds_of(stage) if each != left_out]
        return [scoring.totals(scores, stage.number, keys, stage.best) for _, _, scores in rows]

    now, before = totals(None), totals(latest)
    ranks, ranks_before = (engine.ranks([each.order for each in them]) for them in (now, before))
    had_table = any(each.points for each in before)
    order_before = sorted(range(len(rows)), key=ranks_before.__getitem__)
    rows_before = {index: row for row, index in enumerate(order_before)}
    return StageTable(
        [
            Row(
                player_id=rows[index][0],
                rank=ranks[index],
                points=now[index].points,
                gained=now[index].points - before[index].points,
                climbed=ranks_before[index] - ranks[index] if had_table else 0,
                row_before=rows_before[index],
                is_through=rows[index][1] > stage.number,
            )
            for index in sorted(range(len(rows)), key=ranks.__getitem__)[:MOST_NAMES]
        ],
        size=len(rows),
        through=sum(reached > stage.number for _, reached, _ in rows),
    )
