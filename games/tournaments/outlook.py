"""Where one player stands in a tournament: what they can play now, and what the cut asks."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.utils import timezone

from games.models import Attempt, Entry, Round, VoidReason
from games.models.tournament import LOBBY_OPENS
from games.play.participation import Participation, participations_of
from games.players.models import Player

from . import entries
from .state import TournamentState
from .table import Row, Table

_MOST_POINTS = 100
_SOON = LOBBY_OPENS + timedelta(minutes=1)


@dataclass(frozen=True)
class Cut:
    """A player's position against the coming cut, if the table stayed as it is."""

    rank: int | None
    """The last rank that goes through. With none, everyone who has points does."""
    is_inside: bool
    points: int | None
    """Inside, the lead over the first who is outside. Outside, what it takes to be inside."""
    can_gain: int
    """The most that the rounds still to play can add to their points."""


class Outlook:
    def __init__(self, state: TournamentState, table: Table, player: Player | None) -> None:
        self._state, self._table, self._player = state, table, player

    @cached_property
    def row(self) -> Row | None:
        return self._table.row_of(self._player)

    @cached_property
    def entry(self) -> Entry | None:
        """Their entry, even if they have left or been removed."""
        return (
            self.row.entry if self.row else entries.entry_of(self._player, self._state.tournament)
        )

    @property
    def is_in(self) -> bool:
        return self._state.is_in(self.entry) and not self._state.tournament.ended_at

    @property
    def is_out(self) -> bool:
        """Whether they have missed a cut."""
        return self.row is not None and not self._state.is_in(self.entry)

    @property
    def is_removed(self) -> bool:
        return self.entry is not None and self.entry.status == Entry.Status.REMOVED

    @property
    def may_join(self) -> bool:
        return self.row is None and not self.is_removed and self._state.takes_entries

    @cached_property
    def open_rounds(self) -> list[tuple[Round, Participation]]:
        rounds = self._state.open_rounds
        challenges = [each.challenge for each in rounds if each.challenge]
        player = self._player if self.row and rounds else None
        return list(zip(rounds, participations_of(player, challenges), strict=True))

    @cached_property
    def calling_round(self) -> Round | None:
        """The live round that they are in, and that has started or may start at any moment."""
        if not self.is_in:
            return None
        for each, participation in self.open_rounds:
            if each.live and participation.under_way:
                return each
        lobbies = (each for each in self._state.rounds if each.race and not each.challenge)
        soon = timezone.now() + _SOON
        return next((each for each in lobbies if not each.opens_at or each.opens_at < soon), None)

    @cached_property
    def cut(self) -> Cut | None:
        state, row = self._state, self.row
        if not (row and self.is_in and state.has_cut):
            return None
        rank, own = state.cut_rank, row.entry
        is_inside = own.points > 0 and (rank is None or row.rank <= rank)
        points = None if is_inside else 1
        if rank and is_inside:
            line = self._table.at_place(rank)
            below = state.still_in.filter(order__gt=line.order) if line else state.still_in.none()
            chaser = below.order_by("order").values_list("points", flat=True).first()
            points = None if chaser is None else own.points - chaser
        elif rank and (line := self._table.at_place(rank)) and line.stage == own.stage:
            points = max(1, line.points - own.points + (line.wins > own.wins))
        return Cut(rank, is_inside, points, self._can_gain(own))

    def voided(self) -> list[VoidReason]:
        """Their results that a club's host has voided."""
        if not (self.row and self._state.tournament.club_id):
            return []
        challenges = [each.challenge for each in self._state.rounds if each.challenge]
        own = Attempt.objects.filter(player=self.row.entry.player_id, challenge__in=challenges)
        return list(VoidReason.objects.filter(attempt__in=own).select_related("attempt__challenge"))

    def _can_gain(self, own: Entry) -> int:
        playable = {
            each for each, part in self.open_rounds if part.next_is_ranked or part.under_way
        }
        rounds = self._state.rounds_of(self._state.stage)
        at_best = [
            _MOST_POINTS
            if each in playable or not each.challenge
            else own.scores.get(str(each.pk), [0])[0]
            for each in rounds
        ]
        return max(0, sum(sorted(at_best, reverse=True)[: self._state.stage.best]) - own.points)
