"""One player's record over many challenges: streaks and statistics."""

from dataclasses import dataclass, field
from datetime import timedelta
from itertools import groupby
from statistics import mean
from typing import NamedTuple

from games.engine import GAMES, Game, Status
from games.operations import dailies, pars
from games.players.models import Player

from . import ratings
from .boards import results
from .models import RatingChange
from .rating_chart import Chart, chart


class Streak(NamedTuple):
    current: int = 0
    """It lasts through today, even if today's dailies have yet to be won."""
    best: int = 0
    includes_today: bool = False


@dataclass(frozen=True)
class Statistics:
    """Of a player's ranked attempts at one game, outside clubs."""

    game: Game
    played: int
    won: int
    perfect: int
    mean_over_par: float | None
    fastest_ms: int | None
    ratings: list[RatingChange] = field(default_factory=list)

    @property
    def chart(self) -> Chart | None:
        return chart(self.ratings) if self.ratings else None


def streak_of(player: Player | None) -> Streak:
    """Days in a row with a ranked win of either daily. A win counts for its challenge's day."""
    if player is None:
        return Streak()
    wins = results().filter(player=player, status=Status.WON, challenge__day__isnull=False)
    days = sorted({day for day in wins.values_list("challenge__day", flat=True) if day})
    if not days:
        return Streak()
    # Days in a row are all the same distance from their place in the list.
    starts = (day - timedelta(days=index) for index, day in enumerate(days))
    runs = [len(list(run)) for _, run in groupby(starts)]
    since = (dailies.today() - days[-1]).days
    return Streak(runs[-1] if since <= 1 else 0, max(runs), since <= 0)


def statistics_of(player: Player) -> list[Statistics]:
    attempts = list(results().filter(player=player, challenge__club=None))
    judged = list(zip(attempts, pars.pars_of(attempts), strict=True))
    found = []
    for game in GAMES.values():
        mine = [(attempt, par) for attempt, par in judged if attempt.game == game.name]
        times = [attempt.time_ms for attempt, _ in mine if attempt.status == Status.WON]
        over = [moves for attempt, par in mine if (moves := par.over_par(attempt)) is not None]
        perfect = sum(par.is_perfect(attempt) for attempt, par in mine)
        average = mean(over) if over else None
        fastest, history = min(times, default=None), list(ratings.history(player, game.name))
        found.append(Statistics(game, len(mine), len(times), perfect, average, fastest, history))
    return found
