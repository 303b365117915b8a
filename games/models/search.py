"""Looking for a deal with a certain par."""

from django.db import models

from .deal import Dealt, game_choices


class DealSearch(models.Model):
    """A search that the worker is running. There is at most one for each game."""

    game = models.CharField(max_length=32, choices=game_choices, unique=True)
    low = models.PositiveIntegerField()
    high = models.PositiveIntegerField()
    tries_left = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Search for par {self.low} to {self.high}"


class FoundDeal(Dealt):
    """A deal that some search has won, and that nobody has seen. Its par is its analysis."""

    def __str__(self) -> str:
        return f"Found deal {self.pk}"
