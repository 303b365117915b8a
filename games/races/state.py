"""A race at one moment, for pages, the API and the socket. It is the same for every viewer."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from games import engine
from games.challenges import stock
from games.models import Attempt, Entrant, Race, Stage
from games.play.states import State, build_state
from games.players.models import Player

from . import lifecycle, lobby

_MILLISECOND = timedelta(milliseconds=1)


@dataclass(frozen=True)
class RaceState:
    race: Race
    stage: Stage
    at: datetime
    entrants: list[Entrant]
    attempts: list[Attempt]
    needs_deal: bool

    @classmethod
    def of(cls, race: Race) -> "RaceState":
        now, stage = timezone.now(), race.stage
        if race.challenge:
            ranked = race.challenge.attempts.filter(ranked=True).select_related("player")
            attempts = list(ranked.order_by("player"))
            if stage is Stage.OVER:
                for attempt in attempts:
                    attempt.apply_deadline(timezone.now())
            return cls(race, stage, now, [], attempts, needs_deal=False)
        entrants = lifecycle.entrants_of(race)
        needs_deal = lifecycle.all_are_ready(entrants, now) and not stock.has(race.game)
        return cls(race, stage, now, entrants, [], needs_deal)

    @classmethod
    def refresh(cls, race: Race, present: Collection[int] = ()) -> "RaceState":
        """Mark the players with these ids as present and advance the race, then read it."""
        lobby.mark_present(race, present)
        return cls.of(lifecycle.advance(race))

    @property
    def host(self) -> Player | None:
        entrant = lifecycle.host_among(self.entrants, self.at)
        return entrant.player if entrant else None

    @property
    def players(self) -> list[Player]:
        """The racers, best first once they have finished, or those who are in the lobby."""
        present = [each.player for each in self.entrants if each.is_present(self.at)]
        return present or [attempt.player for attempt in self._in_order()]

    def describe(self, moment: datetime) -> dict[str, Any]:
        """The race with its clocks at this moment. docs/api.md lists the fields."""
        race, challenge, host = self.race, self.race.challenge, self.host
        settings = ("id", "game", "by", "time_limit", "spectator_delay", "listed", "quick")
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
            "starts_in_ms": starts_in,
            "time_ms": time_ms,
            "challenge": challenge.slug if challenge else None,
            "rematch": race.rematch_id,
            "racers": self._racers(moment),
        }

    def state_of(self, attempt: Attempt, moment: datetime) -> State:
        is_over = self.stage is Stage.OVER
        return build_state(self.race.rules, attempt.summary, attempt.clock(moment), cards=is_over)

    def _racers(self, moment: datetime) -> list[dict[str, Any]]:
        ranks = self._ranks()
        waiting = [
            _racer(each.player, ready=each.ready, away=not each.is_present(self.at))
            for each in self.entrants
        ]
        return waiting or [
            _racer(
                each.player,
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


def _racer(player: Player, **facts: object) -> dict[str, Any]:
    return {
        "player": {"id": player.pk, "name": player.name} | ({"bot": True} if player.is_bot else {}),
        **{"ready": True, "away": False},
        **dict.fromkeys(("attempt", "rank", "ruling", "state")),
        **facts,
    }
