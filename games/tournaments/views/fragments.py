"""The parts of a tournament's page that are the same for everyone: table, plan and podium."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.models import Round
from games.tournaments.state import TournamentState
from games.tournaments.table import Row, Table, TablePage

ROWS_PER_PAGE = 25
MOST_ON_A_STEP = 4
"""How many who share a step of the podium are named."""


@dataclass(frozen=True)
class Line:
    """A row of the table as it is shown."""

    row: Row
    cells: SafeString
    is_mine: bool = False
    divider: str = ""
    """Above it runs the `cut` line, or the heading of those who went out in its `stage`."""


@dataclass(frozen=True)
class ShownTable:
    rounds: list[Round]
    """Those that have opened, the latest first, so that a narrow screen shows the news."""
    lines: list[Line]
    page: TablePage


@dataclass(frozen=True)
class Step:
    rank: int
    rows: list[Row]
    others: int


def table(state: TournamentState, table: Table, cursor: str | None, mine: Row | None) -> ShownTable:
    """One page, with the reader's own row at its edge if that lies on another."""
    page = table.page(cursor, ROWS_PER_PAGE)
    rounds = [each for each in reversed(state.rounds) if each.challenge]
    lines = [
        Line(row, _cells(rounds, row), row == mine, _divider(state, above, row))
        for above, row in zip([None, *page.rows], page.rows, strict=False)
    ]
    if mine and not any(line.is_mine for line in lines):
        is_above = bool(lines) and mine.rank <= lines[0].row.rank
        lines.insert(0 if is_above else len(lines), Line(mine, _cells(rounds, mine), True))
    return ShownTable(rounds, lines, page)


def plan(state: TournamentState) -> SafeString:
    return render_to_string("tournaments/plan.html", {"state": state})


def podium_steps(podium: Sequence[Row]) -> list[Step]:
    steps = [(rank, list(rows)) for rank, rows in groupby(podium, lambda row: row.rank)]
    return [Step(rank, rows[:MOST_ON_A_STEP], len(rows[MOST_ON_A_STEP:])) for rank, rows in steps]


def _divider(state: TournamentState, above: Row | None, row: Row) -> str:
    stage = row.entry.stage
    if stage < state.stage.number:
        return "stage" if above is None or above.entry.stage != stage else ""
    rank = None if state.tournament.ended_at else state.cut_rank

    def is_through(each: Row) -> bool:
        return rank is not None and each.rank <= rank and each.entry.points > 0

    return "cut" if above and is_through(above) and not is_through(row) else ""


def _cells(rounds: list[Round], row: Row) -> SafeString:
    """A page has hundreds of these, which is slow in a template. They hold only numbers."""
    stage = row.entry.stage
    points = dict(enumerate(row.rounds, start=1))
    own = [each for each in rounds if each.stage.number == stage]
    best = sorted(own, key=lambda each: (-(points.get(each.number) or 0), each.number))
    counted = {each.number for each in best[: own[0].stage.best]} if own else set()
    cells = []
    for each in rounds:
        value = points.get(each.number)
        if not value:
            cells.append("<td></td>" if value is None else '<td class="aside">–</td>')
        elif each.number in counted:
            cells.append(f"<td>{value:d}</td>")
        elif each.stage.number == stage:
            cells.append(f'<td class="aside"><s>{value:d}</s></td>')
        else:
            cells.append(f'<td class="aside">{value:d}</td>')
    return mark_safe("".join(cells))
