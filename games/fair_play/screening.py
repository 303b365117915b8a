"""Looking over ranked wins for weak signs of cheating. A sign only raises a flag."""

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

FEWEST_MOVES = 20
"""A shorter game has no rhythm to speak of, and may have only one line."""
EVEN = 0.25
"""The pauses between moves are even if their deviation is under this share of their mean."""
_A_BATCH = 200


def screen_waiting(most: int = _A_BATCH) -> None:
    """Any number of processes may do this at once."""
    waiting = Screening.objects.filter(line="").select_related("attempt__player")
    for screening in waiting.order_by("attempt")[:most]:
        attempt = screening.attempt
        log = action_log.read(attempt)
        line = _digest(attempt, [action for action, _ in log])
        with transaction.atomic():
            Screening.objects.filter(pk=attempt.pk).update(line=line)
            flags = [*_collusion_flags(attempt)]
            if attempt.moves >= FEWEST_MOVES:
                flags += [
                    *_rhythm(attempt, [time_ms for _, time_ms in log]),
                    *_copies(attempt, line),
                ]
            Flag.objects.bulk_create(flags, ignore_conflicts=True)


def pauses(times: Sequence[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise([0, *times])]


def unevenness(times: Sequence[int]) -> float | None:
    """The wait for the first move is left out, since a program thinks first too."""
    between = pauses(times)[1:]
    if len(between) < 2:
        return None
    return pstdev(between) / (fmean(between) or 1)


def _digest(attempt: Attempt, actions: list[Action]) -> str:
    """Moves that were undone are left out, so that they cannot hide a copy."""
    kept: list[Action] = []
    for action in actions:
        if action is Command.UNDO:
            kept.pop()
        else:
            kept.append(action)
    return sha256(" ".join([attempt.deal, *map(str, kept)]).encode()).hexdigest()[:32]


def _rhythm(attempt: Attempt, times: list[int]) -> Iterator[Flag]:
    share = unevenness(times)
    if share is not None and share < EVEN:
        yield Flag(attempt=attempt, kind=Flag.Kind.RHYTHM)


def _copies(attempt: Attempt, line: str) -> Iterator[Flag]:
    """Of two games with one line, the one that ended later. They may be screened in any order."""
    same = Attempt.objects.filter(screening__line=line).exclude(player=attempt.player_id)
    if earlier := same.filter(active_at__lte=attempt.active_at).order_by("active_at").first():
        yield Flag(attempt=attempt, kind=Flag.Kind.SAME_LINE, other_game=earlier)
    else:
        for later in same.filter(active_at__gt=attempt.active_at):
            yield Flag(attempt=later, kind=Flag.Kind.SAME_LINE, other_game=attempt)


def _collusion_flags(attempt: Attempt) -> Iterator[Flag]:
    """What the player, or someone at their browser, had seen of the deal before the win."""
    player = attempt.player
    others = browsers.sharing_with(player)
    won_at = attempt.started_at + timedelta(milliseconds=attempt.time_ms)
    looks = Viewing.objects.filter(
        Q(viewer=player) | Q(viewer__in=others), attempt__challenge=attempt.challenge_id
    )
    if look := looks.filter(at__lt=won_at).order_by("at").first():
        yield Flag(
            attempt=attempt,
            kind=Flag.Kind.WATCHED,
            other_game_id=look.attempt_id,
            other_player_id=look.viewer_id,
        )
    sights = Sighting.objects.filter(player__in=others, challenge=attempt.challenge_id)
    if sight := sights.filter(at__lt=won_at).first():
        yield Flag(attempt=attempt, kind=Flag.Kind.BROWSER, other_player_id=sight.player_id)
