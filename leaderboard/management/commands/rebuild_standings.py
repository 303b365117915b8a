from typing import Any

from django.core.management import BaseCommand, CommandError

from games.cluster.locks import TakenError
from leaderboard import reckoning
from leaderboard.models import Rating, Score


class Command(BaseCommand):
    help = "Work out all standings and ratings again, from the stored attempts."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            reckoning.rebuild()
        except TakenError:
            raise CommandError("Another process is working them out. Try again later.") from None
        self.stdout.write(f"Scores: {Score.objects.count()}. Ratings: {Rating.objects.count()}.")
