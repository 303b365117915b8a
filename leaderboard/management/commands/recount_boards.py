from typing import Any

from games.management import data
from games.models import Challenge
from games.players import audit
from leaderboard.boards import tallies


class Command(data.DataCommand):
    help = "Rebuild the tallies behind ranks from the attempts, wherever they are wrong."

    def handle(self, *args: Any, **options: Any) -> None:
        wrong = [each for each in Challenge.objects.all() if tallies.faults(each)]
        for challenge in wrong:
            tallies.recount(challenge)
        audit.record_command("recount_boards", *(each.slug for each in wrong))
        self.stdout.write(f"Challenges recounted: {len(wrong)}.")
