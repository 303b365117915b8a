from django.apps import AppConfig


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        from games.background import upkeep
        from games.operations.verification import derived_faults

        from . import reckoning, tallies

        derived_faults.connect(tallies.faults)
        upkeep.connect(reckoning.Reckoner(), weak=False)
