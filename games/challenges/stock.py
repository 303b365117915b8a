"""The stock of winnable deals, so that a race starts without waiting for the solver."""

from collections.abc import Iterable

from django.conf import settings
from django.db.models import Count
from django.utils import timezone

from games.jobs import queue
from games.jobs.queue import Job, Priority
from games.models import Challenge, Entrant, Round, StockDeal
from games.models.race import AWAY_AFTER

SIZE = 12
"""How many deals are kept for each game in use."""


def has(game: str) -> bool:
    return StockDeal.objects.filter(game=game).exists()


def take(game: str) -> str | None:
    """Remove a seed from the stock and return it. Call it inside a transaction."""
    deals = StockDeal.objects.filter(game=game).order_by("pk")
    deal = deals.select_for_update(skip_locked=True).first()
    if deal is None:
        return None
    deal.delete()
    return deal.seed


def plan() -> None:
    """Queue jobs that refill the stock of each game in use. One that has run out comes first."""
    counts = dict(StockDeal.objects.values_list("game").annotate(Count("pk")))
    for game in _games_in_use(counts):
        if game not in counts:
            queue.try_enqueue(queue.ANALYSIS, Job.STOCK_UP, game, 0, priority=Priority.URGENT)
        elif counts[game] < SIZE:
            queue.try_enqueue(queue.PROOFS, Job.STOCK_UP, game, SIZE - 1, priority=Priority.USUAL)


def _games_in_use(stocked: Iterable[str]) -> list[str]:
    """The daily games, and those of a lobby, a planned round or a challenge that is not final.

    A game that has been stocked stays in use, since refilling costs nothing until it is played.
    """
    waiting = Entrant.objects.filter(seen_at__gt=timezone.now() - AWAY_AFTER)
    lobbies = waiting.values_list("race__game", flat=True).distinct()
    planned = Round.objects.filter(tournament__ended_at=None, challenge=None)
    rounds = planned.order_by().values_list("game", flat=True).distinct()
    challenges = Challenge.objects.not_final().order_by().values_list("game", flat=True).distinct()
    return [*dict.fromkeys([*lobbies, *rounds, *settings.DAILY_GAMES, *challenges, *stocked])]
