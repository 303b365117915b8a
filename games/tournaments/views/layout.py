"""How a tournament's table and podium are laid out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.safestring import SafeString, mark_safe

from games.models import Round
from games.tournaments.state import TournamentState
from games.tournaments.table import Row

ROWS_PER_PAGE = 25
MOST_ON_A_STEP = 4
"""How many who share a step of the podium are named."""


@dataclass(frozen=True)
class Step:
    rank: int
    rows: list[Row]
    others: int


def podium_steps(podium: Sequence[Row]) -> list[Step]:
    steps = [(rank, list(rows)) for rank, rows in groupby(podium, lambda row: row.rank)]
    return [Step(rank, rows[:MOST_ON_A_STEP], len(rows[MOST_ON_A_STEP:])) for rank, rows in steps]


def columns(state: TournamentState) -> list[Round]:
    """The rounds that have opened, the latest first, so that a narrow screen shows the news."""
    return [each for each in reversed(state.rounds) if each.challenge]


def divider(state: TournamentState, above: Row | None, row: Row) -> str:
    """Above a row may run the `cut` line, or the heading of those who went out in its `stage`."""
    stage = row.entry.stage
    if stage < state.stage.number:
        return "stage" if above is None or above.entry.stage != stage else ""
    rank = None if state.tournament.ended_at else state.cut_rank

    def is_through(each: Row) -> bool:
        return rank is not None and each.rank <= rank and each.entry.points > 0

    return "cut" if above and is_through(above) and not is_through(row) else ""


def cells(state: TournamentState, row: Row) -> SafeString:
    """A page has hundreds of these, which is slow in a template. They hold only numbers."""
    stage, rounds = row.entry.stage, columns(state)
    points = dict(enumerate(row.rounds, start=1))
    own = [each for each in rounds if each.stage.number == stage]
    best = sorted(own, key=lambda each: (-(points.get(each.number) or 0), each.number))
    counted = {each.number for each in best[: own[0].stage.best]} if own else set()
    found = []
    for each in rounds:
        value = points.get(each.number)
        if not value:
            found.append("<td></td>" if value is None else '<td class="aside">–</td>')
        elif each.number in counted:
            found.append(f"<td>{value:d}</td>")
        elif each.stage.number == stage:
            found.append(f'<td class="aside"><s>{value:d}</s></td>')
        else:
            found.append(f'<td class="aside">{value:d}</td>')
    return mark_safe("".join(found))
