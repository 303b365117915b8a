"""Counting a leaderboard's results, in a time that hardly depends on how many there are.

A leaderboard's sort keys are divided into coarse buckets, and those into fine ones. A `Tally`
counts the results in one bucket. The number of results before a key is the sum of the earlier
coarse buckets, the earlier fine buckets in its coarse one, and the earlier results in its fine one.
"""

from collections import Counter
from typing import Any

from django.db import connection, transaction
from django.db.models import F, QuerySet, Sum

from games.engine import Ranking
from games.lib import database
from games.lib.prepared import prepared
from games.models import Attempt, Challenge
from games.models.attempt import COUNTED_PEOPLE, COUNTED_PEOPLE_SQL
from leaderboard.models import Tally

_NO_WIN = 1 << 62
"""The orders from here on are those of games that were not won.

Those with a progress above 48 lie just before it, in the last coarse bucket of the wins.
"""

# How many low bits of a sort key a coarse and a fine bucket ignore. The triggers repeat these.
_IGNORED = {
    Ranking.MOVES: (40, 13),  # Coarse is one number of moves, and fine is 8 s of those.
    Ranking.TIME: (38, 31),  # Coarse is 65 s, and fine is half a second.
}
_IGNORED_WITHOUT_A_WIN = (22, 0)  # Coarse is one progress, and fine one number of moves.

# It is one statement, so that its three parts see the same results.
_COUNT_BEFORE = f"""
    SELECT (
        SELECT coalesce(sum(results), 0) FROM {Tally._meta.db_table}
        WHERE challenge_id = %(challenge)s AND ranking = %(by)s AND is_fine = FALSE
            AND floor < %(coarse)s
    ) + (
        SELECT coalesce(sum(results), 0) FROM {Tally._meta.db_table}
        WHERE challenge_id = %(challenge)s AND ranking = %(by)s AND is_fine = TRUE
            AND floor >= %(coarse)s AND floor < %(fine)s
    ) + (
        SELECT count(*) FROM {Attempt._meta.db_table}
        WHERE challenge_id = %(challenge)s AND {{key}} >= %(fine)s AND {{key}} < %(order)s
            AND {COUNTED_PEOPLE_SQL}
    )
"""


def count_before(challenge: Challenge, by: Ranking, order: int) -> int:
    """How many results have a lower order."""
    coarse, fine = _floors(by, order)
    values = {"challenge": challenge.pk, "by": by.value, "order": order}
    values |= {"coarse": coarse, "fine": fine}
    with connection.cursor() as cursor:
        cursor.execute(_COUNT_BEFORE.format(key=f"{by.value}_order"), values)
        return int(cursor.fetchone()[0])


def size(challenge: Challenge) -> int:
    return int(_size.first(challenge.pk) or 0)


def fingerprint(challenge: Challenge) -> object:
    """A value that changes when a result comes, goes or improves."""
    return _fingerprint.first(challenge.pk)


def by_moves(challenge: Challenge) -> Counter[int | None]:
    """How many won in each number of moves, and under None how many did not win."""
    counts: Counter[int | None] = Counter()
    bits = _IGNORED[Ranking.MOVES][0]
    for floor, results in _by_moves(challenge.pk).values_list("floor", "results"):
        counts[floor >> bits if floor + (1 << bits) < _NO_WIN else None] += results
    return +counts


def faults(challenge: Challenge, **signal: Any) -> list[str]:
    """Compare the stored tallies with a fresh count, for `verify_results`."""
    with database.snapshot():
        stored = Tally.objects.filter(challenge=challenge).exclude(results=0)
        rows = stored.values_list("ranking", "is_fine", "floor", "results")
        tallied = {row[:3]: row[3] for row in rows}
        if tallied == _count(challenge):
            return []
    return ["the tallies behind its ranks are wrong, which `recount_boards` mends"]


@transaction.atomic
def recount(challenge: Challenge) -> None:
    if database.is_postgresql():  # No result may come in between the count and the write.
        connection.cursor().execute(f"LOCK {Tally._meta.db_table} IN EXCLUSIVE MODE")
    Tally.objects.filter(challenge=challenge).delete()
    Tally.objects.bulk_create(
        Tally(challenge=challenge, ranking=by, is_fine=is_fine, floor=floor, results=results)
        for (by, is_fine, floor), results in _count(challenge).items()
    )


def _count(challenge: Challenge) -> Counter[tuple[str, bool, int]]:
    results = Attempt.objects.filter(COUNTED_PEOPLE, challenge=challenge)
    return Counter(
        (by.value, bool(is_fine), floor)
        for by in Ranking
        for order in results.values_list(f"{by}_order", flat=True)
        for is_fine, floor in enumerate(_floors(by, order))
    )


@prepared
def _size(challenge_id: int) -> QuerySet[Tally, Any]:
    totals = _by_moves(challenge_id).values("challenge").annotate(size=Sum("results"))
    return totals.values_list("size", flat=True)


@prepared
def _fingerprint(challenge_id: int) -> QuerySet[Tally, Any]:
    weighted = Sum(F("results") * (F("floor") % 1_000_003))
    totals = _by_moves(challenge_id).values("challenge").annotate(a=Sum("results"), b=weighted)
    return totals.values_list("a", "b")


def _by_moves(challenge_id: int) -> QuerySet[Tally]:
    # A plain False would become NOT, which SQLite does not look up in an index.
    return Tally.objects.filter(challenge=challenge_id, ranking="moves", is_fine__in=[False])


def _floors(by: Ranking, order: int) -> tuple[int, int]:
    coarse, fine = _IGNORED[by] if order < _NO_WIN else _IGNORED_WITHOUT_A_WIN
    return order >> coarse << coarse, order >> fine << fine
