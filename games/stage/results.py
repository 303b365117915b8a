"""The scenes that end a race or a round: its result, and the podium."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import F

from games import engine
from games.models import Attempt, Challenge, Ruling
from games.players.models import Player
from games.tournaments.scoring import points_for

from .scenes import Heading, Scene

_ROWS = 8
_NAMES_ON_A_STEP = 3


class Result(NamedTuple):
    rank: int
    attempt: Attempt
    points: int


class Medal(NamedTuple):
    rank: int
    player: Player
    note: str


def results_of(
    challenge: Challenge, by: engine.Ranking, *, bots_apart: bool
) -> tuple[list[Result], int]:
    """The best results, with all who tie with the last of them, and how many moved a card."""
    played = Attempt.objects.on_the_boards(challenge).exclude(moves=F("redeals"))
    if bots_apart and played.filter(by_bot=False).exists():
        played = played.filter(by_bot=False)
    total, column = played.count(), f"{by}_order"
    ordered = played.select_related("player").order_by(column, "player")
    for last in ordered.values_list(column, flat=True)[_ROWS - 1 : _ROWS]:
        ordered = ordered.filter(**{f"{column}__lte": last})
    best = list(ordered)
    ranks = engine.ranks([each.order(by) for each in best])
    pairs = zip(ranks, best, strict=True)
    return [Result(rank, each, points_for(rank, total)) for rank, each in pairs], total


def result(heading: Heading, challenge: Challenge, by: engine.Ranking, *, is_round: bool) -> Scene:
    results, total = results_of(challenge, by, bots_apart=not is_round)
    winners = [each.attempt for each in results if each.rank == 1]
    context = {
        "game": challenge.rules,
        "is_round": is_round,
        "is_annulled": challenge.annulled,
        "winners": winners[:_NAMES_ON_A_STEP],
        "more_winners": len(winners[_NAMES_ON_A_STEP:]),
        "results": results[:_ROWS],
        "more": max(0, total - _ROWS),
        "is_held": challenge.attempts.filter(ruling=Ruling.HELD, ranked=True).exists(),
    }
    return Scene("result", heading, context)


def podium(heading: Heading, medals: Iterable[Medal], *, is_tournament: bool) -> Scene:
    by_rank: dict[int, list[Medal]] = {}
    for medal in medals:
        by_rank.setdefault(medal.rank, []).append(medal)
    steps = [
        {"rank": rank, "medals": tied[:_NAMES_ON_A_STEP], "more": len(tied[_NAMES_ON_A_STEP:])}
        for rank, tied in by_rank.items()
        if rank <= 3
    ]
    return Scene("podium", heading, {"steps": steps, "is_tournament": is_tournament})
