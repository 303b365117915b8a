"""The stock of winnable deals, so that a race starts without waiting for the solver."""

from django.db.models import Count

from games.engine import GAMES
from games.jobs import queue
from games.jobs.queue import Job, Priority
from games.models import StockDeal

SIZE = 12
"""How many deals are kept for each game."""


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
    """Queue jobs that refill the stock. They have low priority unless a game has run out."""
    counts = dict(StockDeal.objects.values_list("game").annotate(Count("pk")))
    for game in GAMES:
        if (count := counts.get(game, 0)) < SIZE:
            priority = Priority.SPARE_TIME if count else Priority.URGENT
            queue.try_enqueue(queue.ANALYSIS, Job.STOCK_UP, game, count, priority=priority)
