from django.db import models

from games.models import Challenge


class Tally(models.Model):
    """How many results lie in one stretch of a board's order, so that a rank needs no long count.

    The database's triggers keep it, whoever writes an attempt: see 0002_triggers.py. On SQLite a
    migration that rebuilds the attempts' table drops them, and has to make them again.
    """

    pk = models.CompositePrimaryKey("challenge_id", "ranking", "is_fine", "floor")
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="+", db_index=False)
    ranking = models.CharField(max_length=8)
    is_fine = models.BooleanField()
    floor = models.BigIntegerField()
    results = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.results} from {self.floor}"
