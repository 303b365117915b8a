"""One player's statistics over all of their public results."""

from dataclasses import dataclass, field
from statistics import mean

from django.db.models import QuerySet

from games.analysis import pars
from games.engine import GAMES, DeclaredGame, Status
from games.models import Attempt
from games.players.models import Player
from leaderboard.models import Rating, RatingChange
from leaderboard.ratings import ratings
from leaderboard.ratings.chart import Chart, chart


@dataclass(frozen=True)
class Statistics:
    """A summary of a player's ranked attempts at one game."""

    game: DeclaredGame
    played: int
    won: int
    perfect: int
    mean_over_par: float | None
    fastest_ms: int | None
    ratings: list[RatingChange] = field(default_factory=list)

    @property
    def chart(self) -> Chart | None:
        return chart(self.ratings) if self.ratings else None


def public_results(player: Player) -> QuerySet[Attempt]:
    """What a profile shows: nothing of a club's, and nothing unlisted or annulled."""
    return player.attempts.on_the_boards().discoverable_by(None).select_related("player")


def statistics_of(player: Player) -> list[Statistics]:
    """A summary for each game that the player has played."""
    attempts = list(public_results(player))
    judged = list(zip(attempts, pars.pars_of(attempts), strict=True))
    rated = set(Rating.objects.filter(player=player).values_list("game", flat=True))
    found = []
    for game in GAMES.values():
        mine = [(attempt, par) for attempt, par in judged if attempt.game == game.name]
        if not mine and game.name not in rated:
            continue
        times = [attempt.time_ms for attempt, _ in mine if attempt.status == Status.WON]
        over = [moves for attempt, par in mine if (moves := par.over_par(attempt)) is not None]
        perfect = sum(par.is_perfect(attempt) for attempt, par in mine)
        average = mean(over) if over else None
        fastest, history = min(times, default=None), list(ratings.history(player, game.name))
        found.append(Statistics(game, len(mine), len(times), perfect, average, fastest, history))
    return found
