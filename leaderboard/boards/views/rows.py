"""The rows of a leaderboard as HTML, and putting a reader's own row among them.

The rows that everyone shares are marked with comments. Users' text cannot imitate those, because
it is escaped.
"""

from dataclasses import dataclass
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.engine import Ranking
from games.lib import cache
from games.models import Analysis, Attempt, Challenge
from leaderboard.boards.leaderboards import LeaderboardPage, Row

_END = "<!--end-->"
_ANY_RANK: Any = SafeString("<!--rank-->")
"""Stands for the rank in a reader's stored row, since a rank changes more often than the rest."""


@dataclass(frozen=True)
class RenderedPage:
    podium: list[SafeString]
    rows: list[SafeString]
    first_rank: int
    previous: str | None
    next: str | None

    @classmethod
    def of(cls, page: LeaderboardPage, by: Ranking, challenge: Challenge) -> "RenderedPage":
        steps, rows = len(page.podium), []
        for index, row in enumerate(page.rows):
            html = _render(row, challenge, on_podium=index < steps)
            start = mark(by, "podium" if index < steps else "row", row.attempt.player_id)
            rows.append(SafeString(start + html + _END))
        first_rank = page.rows[0].rank if page.rows else 0
        return cls(rows[:steps], rows[steps:], first_rank, page.previous, page.next)


def mark(by: Ranking, place: str, player_id: int | None = None) -> SafeString:
    """It comes before a player's "row" or "podium" step, or else "above" or "below" the rows."""
    return SafeString(f"<!--{by} {place} {player_id or ''}-->")


def version_of(challenge: Challenge, par: Analysis) -> object:
    """What a row shows of these two."""
    return (par.par, par.proven, challenge.is_final)


class OwnRow:
    def __init__(self, attempt: Attempt, challenge: Challenge, par: Analysis) -> None:
        self._row = Row(_ANY_RANK, attempt, par.over_par(attempt), par.is_perfect(attempt))
        self._challenge = challenge
        self._version = (attempt.pk, attempt.player.label, version_of(challenge, par))

    def put_in(self, html: str, by: Ranking, rank: int, first_rank: int) -> str:
        """Replace the reader's row if this board's page lists it, and otherwise add it."""
        for place in ("podium", "row"):
            before, is_listed, rest = html.partition(mark(by, place, self._row.attempt.player_id))
            if is_listed:
                return before + self._html(rank, place == "podium") + rest.partition(_END)[2]
        beside = mark(by, "above" if rank <= first_rank else "below")
        return html.replace(beside, self._html(rank, False))

    def _html(self, rank: int, on_podium: bool) -> str:
        def build() -> str:
            return _render(self._row, self._challenge, on_podium=on_podium, is_own=True)

        key = cache.own_row_key(self._row.attempt.player_id, self._challenge.pk, on_podium)
        html = cache.get_or_set(key, build, version=self._version, seconds=600)
        return html.replace(_ANY_RANK, str(rank))


def _render(row: Row, challenge: Challenge, *, on_podium: bool, is_own: bool = False) -> str:
    user = row.attempt.player if is_own else None
    context = {"row": row, "challenge": challenge, "on_podium": on_podium, "user": user}
    return render_to_string("leaderboard/boards/row.html", context)
