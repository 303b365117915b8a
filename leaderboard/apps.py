from django.apps import AppConfig


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        from games.fair_play.verification import derived_faults
        from games.jobs.queue import upkeep
        from games.races.state import ratings_wanted

        from . import recompute
        from .boards import tallies
        from .ratings import ratings

        derived_faults.connect(tallies.faults)
        ratings_wanted.connect(ratings.of_players)
        upkeep.connect(recompute.Recomputer(), weak=False)
