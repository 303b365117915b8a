"""Checking ranked wins for signs of cheating. A sign only flags the win for an organiser."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from hashlib import sha256
from itertools import pairwise
from statistics import fmean, pstdev

from django.db import transaction
from django.db.models import Q

from games.engine import Action, Command
from games.models import Attempt, Flag, Screening, Sighting, Viewing
from games.play import action_log
from games.players import browsers

MIN_MOVES = 20
"""A shorter game has too few pauses to judge, and may have only one solution."""
EVEN_RHYTHM = 0.25
"""The pauses between moves are even if their deviation is under this share of their mean."""
_BATCH_SIZE = 200


def screen_waiting(limit: int = _BATCH_SIZE) -> None:
    """Screen the wins that have not been screened. Several processes may do this at once."""
    waiting = Screening.objects.filter(line="").select_related("attempt__player")
    for screening in waiting.order_by("attempt")[:limit]:
        attempt = screening.attempt
        log = action_log.read(attempt)
        line = _digest(attempt, [action for action, _ in log])
        with transaction.atomic():
            Screening.objects.filter(pk=attempt.pk).update(line=line)
            flags = [*_collusion_flags(attempt)]
            if attempt.moves >= MIN_MOVES:
                flags += _rhythm_flags(attempt, [time_ms for _, time_ms in log])
                # A quick game has so few choices that honest players often make the same ones.
                flags += [] if attempt.rules.is_quick else _same_line_flags(attempt, line)
            Flag.objects.bulk_create(flags, ignore_conflicts=True)


def pauses(times: Sequence[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise([0, *times])]


def unevenness(times: Sequence[int]) -> float | None:
    """The pauses' deviation over their mean. The first is left out, as a program pauses too."""
    between = pauses(times)[1:]
    if len(between) < 2:
        return None
    return pstdev(between) / (fmean(between) or 1)


def _digest(attempt: Attempt, actions: list[Action]) -> str:
    """A digest of the deal and the moves. Undone moves are left out, or they could hide a copy."""
    kept: list[Action] = []
    for action in actions:
        if action is Command.UNDO:
            kept.pop()
        else:
            kept.append(action)
    return sha256(" ".join([attempt.deal, *map(str, kept)]).encode()).hexdigest()[:32]


def _rhythm_flags(attempt: Attempt, times: list[int]) -> Iterator[Flag]:
    share = unevenness(times)
    if share is not None and share < EVEN_RHYTHM:
        yield Flag(attempt=attempt, kind=Flag.Kind.RHYTHM)


def _same_line_flags(attempt: Attempt, line: str) -> Iterator[Flag]:
    """Of two games with the same moves, flag the later one, whichever is screened first."""
    same = Attempt.objects.filter(screening__line=line).exclude(player=attempt.player_id)
    if earlier := same.filter(active_at__lte=attempt.active_at).order_by("active_at").first():
        yield Flag(attempt=attempt, kind=Flag.Kind.SAME_LINE, other_game=earlier)
    else:
        for later in same.filter(active_at__gt=attempt.active_at):
            yield Flag(attempt=later, kind=Flag.Kind.SAME_LINE, other_game=attempt)


def _collusion_flags(attempt: Attempt) -> Iterator[Flag]:
    """Flag a win whose player had watched the deal, or whose browser's other user had seen it."""
    player = attempt.player
    others = browsers.sharing_with(player)
    won_at = attempt.started_at + timedelta(milliseconds=attempt.time_ms)
    viewings = Viewing.objects.filter(
        Q(viewer=player) | Q(viewer__in=others), attempt__challenge=attempt.challenge_id
    )
    if viewing := viewings.filter(at__lt=won_at).order_by("at").first():
        yield Flag(
            attempt=attempt,
            kind=Flag.Kind.WATCHED,
            other_game_id=viewing.attempt_id,
            other_player_id=viewing.viewer_id,
        )
    sightings = Sighting.objects.filter(player__in=others, challenge=attempt.challenge_id)
    if sighting := sightings.filter(at__lt=won_at).first():
        yield Flag(attempt=attempt, kind=Flag.Kind.BROWSER, other_player_id=sighting.player_id)
