"""Tables that are derived from the attempts, and that can be rebuilt from them."""

from django.db import models

from games.models import Challenge
from games.players.models import Player

PROVISIONAL_GAMES = 5
"""A rating from fewer games than this is provisional."""


def _for_people_and_bots(name: str, fields: list[str]) -> list[models.Index]:
    """An index for people and one for bots, so that a rank is counted in an index alone."""
    return [
        models.Index(fields=fields, condition=models.Q(by_bot=bots), name=f"{kind}_{name}")
        for kind, bots in (("people", False), ("bots", True))
    ]


class Tally(models.Model):
    """How many results lie in one bucket of a leaderboard. See `boards.tallies`.

    The database's triggers keep it, whoever writes an attempt: see 0004_counted.py. On SQLite a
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


class Score(models.Model):
    """The points that a player has from one daily."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    points = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_score")]

    def __str__(self) -> str:
        return f"{self.points} points"


class Total(models.Model):
    """A player's scores in one game and period, added up. It changes together with them."""

    game = models.CharField(max_length=32)
    period = models.CharField(max_length=8)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    by_bot = models.BooleanField()
    points = models.IntegerField()
    days = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "game", "period"], name="one_total")
        ]
        indexes = _for_people_and_bots("by_points", ["game", "period", "points", "id"])

    def __str__(self) -> str:
        return f"{self.points} points in {self.period}"


class Skill(models.Model):
    """An estimate of a player's skill at one game, and how many games it rests on."""

    game = models.CharField(max_length=32)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def value(self) -> int:
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class RatingChange(Skill):
    """A player's rating just after one challenge."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="+", db_index=False)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "player"], name="one_change")]
        indexes = [models.Index(fields=["player", "game", "at", "challenge"], name="history")]

    def __str__(self) -> str:
        return f"{self.value} after challenge {self.challenge_id}"


class Rating(Skill):
    """A copy of a player's latest change, so that the list is a range of one index."""

    by_bot = models.BooleanField()
    order = models.IntegerField(help_text="Lower is better. Provisional ratings come last.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_rating")]
        indexes = _for_people_and_bots("by_rating", ["game", "order", "id"])

    def __str__(self) -> str:
        return str(self.value)
