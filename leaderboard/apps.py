from django.apps import AppConfig


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        from games.fair_play.verification import derived_faults
        from games.jobs.queue import upkeep

        from . import recompute
        from .boards import tallies

        derived_faults.connect(tallies.faults)
        upkeep.connect(recompute.Recomputer(), weak=False)
