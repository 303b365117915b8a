from typing import Any

from django.core.management import CommandError

from games.lib.locks import LockTakenError
from games.management import data
from games.players import audit
from leaderboard import recompute
from leaderboard.models import Rating, Score


class Command(data.DataCommand):
    help = "Work out all standings and ratings again, from the stored attempts."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            recompute.rebuild()
        except LockTakenError:
            raise CommandError("Another process is working them out. Try again later.") from None
        audit.record_command("rebuild_standings")
        self.stdout.write(f"Scores: {Score.objects.count()}. Ratings: {Rating.objects.count()}.")
