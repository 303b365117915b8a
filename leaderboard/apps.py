from django.apps import AppConfig


class LeaderboardConfig(AppConfig):
    name = "leaderboard"

    def ready(self) -> None:
        from games.operations.verification import derived_faults

        from . import tallies

        derived_faults.connect(tallies.faults)
