"""A player's personal bests: the fewest moves and the shortest time in which they won a game."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from games.engine import Status
from games.models import Attempt, Ruling, policy_is
from games.players.models import Player


@dataclass(frozen=True)
class Bests:
    moves: int
    time_ms: int


@dataclass(frozen=True)
class Improvement:
    """The personal bests that a win has beaten, as they stood before it."""

    is_first_win: bool = False
    moves: int | None = None
    time_ms: int | None = None

    def __bool__(self) -> bool:
        return self.is_first_win or self.moves is not None or self.time_ms is not None


def counted_games(player: Player, *, with_private: bool) -> QuerySet[Attempt]:
    """The finished games that a profile counts, ranked or not.

    It leaves out a club's, the unlisted and the annulled, those that are held or void, and practice
    deals that were put aside with no move.
    """
    is_public = policy_is("challenge", is_public=True, is_discoverable=True)
    is_practice = Q(challenge=None, moves__gt=0)
    games = player.attempts.filter(is_practice | is_public & Q(challenge__annulled=False))
    games = games.exclude(status=Status.PLAYING).exclude(ruling__in=(Ruling.HELD, Ruling.VOID))
    return games if with_private else games.filter(private=False)


def bests_among(wins: QuerySet[Attempt]) -> Bests | None:
    moves = _least(wins, "moves")
    time_ms = None if moves is None else _least(wins, "time_ms")
    return None if moves is None or time_ms is None else Bests(moves, time_ms)


def improvement_by(attempt: Attempt) -> Improvement:
    """Compare a game with its player's earlier wins. Later ones do not change its result."""
    if attempt.status != Status.WON or attempt.is_layout:
        return Improvement()
    wins = counted_games(attempt.player, with_private=True)
    wins = wins.filter(game=attempt.game, status=Status.WON)
    if not wins.filter(pk=attempt.pk).exists():
        return Improvement()
    # As an exclusion, the time does not draw SQLite away from the indexes of the bests.
    earlier = bests_among(wins.exclude(active_at__gt=attempt.active_at).exclude(pk=attempt.pk))
    if earlier is None:
        return Improvement(is_first_win=True)
    return Improvement(
        moves=earlier.moves if attempt.moves < earlier.moves else None,
        # Times are shown to the tenth of a second, so a smaller gain would look like none.
        time_ms=earlier.time_ms if attempt.time_ms // 100 < earlier.time_ms // 100 else None,
    )


def _least(wins: QuerySet[Attempt], column: str) -> int | None:
    """A layout sets no best, since it can be laid out one move from a win."""
    ordered = wins.order_by(column, "id").values_list(column, "game", "seed", "deal")
    # The first few rows nearly always hold the answer, so each batch is ten times the last.
    start, end = 0, 3
    while rows := list(ordered[start:end]):
        for value, game, seed, deal in rows:
            if not Attempt(game=game, seed=seed, deal=deal).is_layout:
                return int(value)
        start, end = end, end * 10
    return None
