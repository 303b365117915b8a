"""The part of a tournament's page that changes: what to do now, the table and the plan.

Thousands of open pages fetch it, so it is put together from two cached parts. One is the same for
every reader, and the other is the reader's own.
"""

from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from games.lib import cache
from games.lib.prepared import prepared
from games.models import Attempt, Entry, Round, Sighting, Tournament
from games.players.models import Player
from games.tournaments.outlook import Outlook
from games.tournaments.state import TournamentState
from games.tournaments.table import Row, Table

from . import layout

_SECONDS = 30
_OWN_PART = "<!-- The reader's own part -->"


class _Shared(NamedTuple):
    html: str
    rows: dict[int, str]
    """Each row of the table within `html`, by its player's id."""
    first_rank: int
    size: int
    rounds: int


class _Own(NamedTuple):
    html: str
    row: str
    rank: int
    may_join: bool
    is_in: bool


class Overview:
    """Check that the reader may see the tournament before making one."""

    def __init__(self, tournament: Tournament, reader: Player | None, cursor: str | None) -> None:
        self._tournament, self._reader, self._cursor = tournament, reader, cursor
        self._state = TournamentState.of(tournament)
        self._table = Table(self._state)
        now = timezone.now()
        rounds = _open_rounds(tournament.pk, reader.pk if reader else 0)
        # A window's closing is the only step that does not raise the tournament's revision.
        self._version = (tournament.revision, [closes_at <= now for closes_at, *_ in rounds])
        self._own_games = [own for _, *own in rounds]

    def html(self) -> SafeString:
        shared, own = self.shared, self.own
        html = shared.html
        if self._reader and self._reader.pk in shared.rows:
            html = html.replace(shared.rows[self._reader.pk], own.row, 1)
        elif own.row and own.rank <= shared.first_rank and self._cursor:
            html = html.replace("<tbody>", f"<tbody>{own.row}", 1)
        else:
            html = html.replace("</tbody>", f"{own.row}</tbody>", 1)
        return mark_safe(html.replace(_OWN_PART, own.html, 1))

    @cached_property
    def shared(self) -> _Shared:
        if self._cursor:
            return self._build_shared()
        key, version = self._tournament.pk, (self._version, _names_at_the_top(self._tournament.pk))
        return cache.get_or_set(cache.tournament_key(key), self._build_shared, version=version)

    @cached_property
    def own(self) -> _Own:
        reader = self._reader
        key = cache.own_standing_key(self._tournament.pk, reader.pk if reader else None)
        version = (self._version, self._own_games, reader and reader.label)
        return cache.get_or_set(key, self._build_own, version=version, seconds=_SECONDS)

    def _build_shared(self) -> _Shared:
        state, size = self._state, self._table.size()
        page = self._table.page(self._cursor, layout.ROWS_PER_PAGE)
        rows = {row.entry.player_id: self._row(row, is_mine=False) for row in page.rows}
        context = {
            "tournament": self._tournament,
            "state": state,
            "size": size,
            "steps": layout.podium_steps(self._table.podium()) if self._tournament.is_over else [],
            "page": page,
            "rounds": layout.columns(state),
            "lines": [
                (layout.divider(state, above, row), row.entry.stage, rows[row.entry.player_id])
                for above, row in zip([None, *page.rows], page.rows, strict=False)
            ],
            "own_part": mark_safe(_OWN_PART),
        }
        html = render_to_string("tournaments/overview.html", context)
        return _Shared(
            html, {**rows}, page.rows[0].rank if page.rows else 0, size, len(state.rounds)
        )

    def _build_own(self) -> _Own:
        outlook = Outlook(self._state, self._table, self._reader)
        context = {
            "tournament": self._tournament,
            "state": self._state,
            "outlook": outlook,
            "size": self.shared.size,
            "has_champion": self._tournament.is_over and bool(self._table.podium()),
        }
        html, row = render_to_string("tournaments/now.html", context), outlook.row
        own_row = self._row(row, is_mine=True) if row else ""
        return _Own(html, own_row, row.rank if row else 0, outlook.may_join, outlook.is_in)

    def _row(self, row: Row, *, is_mine: bool) -> SafeString:
        context = {
            "row": row,
            "player": row.entry.player,
            "user": row.entry.player if is_mine else None,
            "is_placed": self._state.stage_has_begun or row.entry.stage < self._state.stage.number,
            "cells": layout.cells(self._state, row),
        }
        return render_to_string("tournaments/row.html", context)


@prepared
def _open_rounds(tournament_id: str, player_id: int) -> QuerySet[Round, Any]:
    """When each round under way closes, and what the player has done in it."""
    own = {"challenge": OuterRef("challenge"), "player": player_id}
    status = Attempt.objects.filter(ranked=True, **own).values("status")[:1]
    seen = Sighting.objects.filter(**own).values("how")[:1]
    rounds = Round.objects.filter(tournament=tournament_id, settled=False).exclude(challenge=None)
    return rounds.values_list("challenge__closes_at", Subquery(status), Subquery(seen))


@prepared
def _names_at_the_top(tournament_id: str) -> QuerySet[Entry, Any]:
    entries = Entry.objects.in_the_table().filter(tournament=tournament_id).order_by("order", "id")
    return entries.values_list("player__username", flat=True)[: layout.ROWS_PER_PAGE]
