"""A race at one moment, for pages, the API and the socket. It is the same for every viewer."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from games import engine
from games.challenges import stock
from games.lib.prepared import prepared
from games.models import Attempt, Entrant, Race, Stage
from games.models.race import Removal
from games.play.states import State, build_state
from games.players.models import Player

from . import lifecycle, lobby
from .dealing import describe_player

_MILLISECOND = timedelta(milliseconds=1)
TERMS = (
    *("title", "game", "by", "time_limit", "spectator_delay"),
    *("listed", "locked", "host_starts", "stage_cards"),
)
"""The fields of a race that its host may change."""

ratings_wanted = Signal()
"""Sent with a `game` and `player_ids`. A receiver returns, by id, `(rating, is_provisional)`."""


@dataclass(frozen=True)
class RaceState:
    race: Race
    stage: Stage
    at: datetime
    entrants: list[Entrant]
    attempts: list[Attempt]
    needs_deal: bool
    host: Player | None = None
    removed: list[Player] = field(default_factory=list)
    ratings: dict[int, tuple[int, bool]] = field(default_factory=dict)
    absent: frozenset[int] = frozenset()
    """The ids of those who have not come to an invitational race that is running."""

    @classmethod
    def of(cls, race: Race) -> "RaceState":
        now, stage = timezone.now(), race.stage
        if race.challenge:
            attempts = _attempts(race.challenge.pk)
            for attempt in attempts:
                attempt.challenge = race.challenge
            if stage is Stage.OVER:
                for attempt in attempts:
                    attempt.apply_deadline(timezone.now())
            awaited = race.entrants.values_list("player", flat=True)
            absent = frozenset(awaited if race.invitational and stage is Stage.RUNNING else ())
            host = lifecycle.host_of(race, [], now)
            return cls(race, stage, now, [], attempts, needs_deal=False, host=host, absent=absent)
        entrants = lifecycle.entrants_of(race)
        return cls(
            race,
            stage,
            now,
            entrants,
            attempts=[],
            needs_deal=lifecycle.is_due(race, entrants, now) and not stock.has(race.game),
            host=lifecycle.host_of(race, entrants, now),
            removed=[each.player for each in _removals(race.pk)],
            ratings=_ratings(race.game, [each.player_id for each in entrants]),
        )

    @classmethod
    def refresh(cls, race: Race, present: Collection[int] = ()) -> "RaceState":
        """Mark the players with these ids as present and advance the race, then read it."""
        lobby.mark_present(race, present)
        return cls.of(lifecycle.advance(race))

    @property
    def players(self) -> list[Player]:
        """The racers, best first once they have finished, or those who are in the lobby."""
        present = [each.player for each in self.entrants if each.is_present(self.at)]
        return present or [attempt.player for attempt in self._in_order()]

    def describe(self, moment: datetime) -> dict[str, Any]:
        """The race with its clocks at this moment. docs/api.md lists the fields."""
        race, challenge, host = self.race, self.race.challenge, self.host
        settings = ("id", *TERMS, "quick", "invitational")
        starts_in = time_ms = None
        if challenge:
            time_ms = (min(moment, challenge.closes_at) - challenge.opens_at) // _MILLISECOND
        elif race.starts_at:
            starts_in = max(0, (race.starts_at - moment) // _MILLISECOND)
        return {
            **{name: getattr(race, name) for name in settings},
            "club": race.club_id,
            "status": self.stage,
            "host": host.pk if host else None,
            "needs_deal": self.needs_deal,
            "due_at": race.due_at and race.due_at.isoformat(),
            "starts_in_ms": starts_in,
            "time_ms": time_ms,
            "challenge": challenge.slug if challenge else None,
            "rematch": race.rematch_id,
            "racers": self._racers(moment),
            "removed": [describe_player(each) for each in self.removed],
        }

    def state_of(self, attempt: Attempt, moment: datetime) -> State:
        is_over = self.stage is Stage.OVER
        return build_state(self.race.rules, attempt.summary, attempt.clock(moment), cards=is_over)

    def _racers(self, moment: datetime) -> list[dict[str, Any]]:
        ranks = self._ranks()
        waiting = [
            _racer(
                each.player,
                ready=each.ready,
                away=not each.is_present(self.at),
                rating=rating,
                provisional=is_provisional,
            )
            for each in self.entrants
            for rating, is_provisional in [self.ratings.get(each.player_id, (None, False))]
        ]
        return waiting or [
            _racer(
                each.player,
                away=each.player_id in self.absent and not each.seq,
                attempt=each.pk,
                rank=ranks.get(each),
                ruling=each.public_ruling,
                state=self.state_of(each, moment),
            )
            for each in self._in_order()
        ]

    def _in_order(self) -> list[Attempt]:
        ranks = self._ranks()
        return sorted(
            self.attempts,
            key=lambda each: (each.by_bot, each.is_no_show, each not in ranks, ranks.get(each, 0)),
        )

    def _ranks(self) -> dict[Attempt, int]:
        """Rank the racers who have finished, with people and bots ranked separately.

        No-shows come after everyone else. If there is nobody else, they have no rank.
        """
        by = engine.Ranking(self.race.by)
        found: dict[Attempt, int] = {}
        for bots in (False, True):
            peers = [each for each in self.attempts if each.by_bot == bots]
            players = [each for each in peers if not (each.is_no_show or each.is_held_or_void)]
            results = [each for each in players if each.is_counted]
            orders = [each.order(by) for each in results]
            found.update(zip(results, engine.ranks(orders), strict=True))
            if players:
                no_shows = (each for each in peers if each.is_no_show and each.is_counted)
                found.update(dict.fromkeys(no_shows, len(players) + 1))
        return found


@prepared
def _attempts(challenge_id: int) -> QuerySet[Attempt]:
    ranked = Attempt.objects.filter(challenge=challenge_id, ranked=True)
    return ranked.select_related("player").order_by("player")


@prepared
def _removals(race_id: str) -> QuerySet[Removal]:
    found = Removal.objects.filter(race=race_id, player__is_active=True)
    return found.select_related("player").order_by("pk")


def _ratings(game: str, player_ids: list[int]) -> dict[int, tuple[int, bool]]:
    answers: list[Any] = ratings_wanted.send(Race, game=game, player_ids=player_ids)
    return {key: rating for _, answer in answers for key, rating in answer.items()}


def _racer(player: Player, **facts: object) -> dict[str, Any]:
    return {
        "player": describe_player(player),
        **{"ready": True, "away": False, "provisional": False},
        **dict.fromkeys(("attempt", "rank", "ruling", "state", "rating")),
        **facts,
    }
