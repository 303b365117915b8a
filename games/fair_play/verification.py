"""Checking stored results against their logs."""

from collections.abc import Iterator
from functools import reduce

from django.db import transaction
from django.dispatch import Signal

from games import engine
from games.engine.results import NO_SHOW_ORDER
from games.models import Analysis, Attempt, Challenge, Summary
from games.play import results

derived_faults = Signal()
"""Sent with a `challenge`. Each receiver returns the faults in the data that it derives."""


def challenge_faults(challenge: Challenge) -> Iterator[str]:
    fixed = (challenge.nonce, challenge.game, challenge.seed, challenge.deal)
    if engine.commitment(*fixed) != challenge.commitment:
        yield "its deal is not the one it committed to"
    for _, faults in derived_faults.send(Challenge, challenge=challenge):
        yield from faults or ()


def par_faults(known: Analysis) -> Iterator[str]:
    if known.solution is None:
        return
    try:
        rules = engine.get_game(known.game)
        board = reduce(rules.play, known.solution, rules.parse_board(known.board))
    except engine.EngineError as error:
        yield f"the solution behind its par fails: {error}"
    else:
        if not rules.is_won(board) or len(known.solution) != known.par:
            yield f"its par is {known.par}, but its solution does not win in as many moves"


def attempt_faults(attempt: Attempt) -> list[str]:
    """How a stored attempt differs from the replay of its log."""
    if not any(_faults(attempt)):
        return []
    # On a running server a move may have landed between two reads. Check again under a lock.
    with transaction.atomic():
        return list(_faults(Attempt.objects.select_for_update().get(pk=attempt.pk)))


def _faults(attempt: Attempt) -> Iterator[str]:
    challenge = attempt.challenge
    if challenge and any(
        getattr(attempt, name) != getattr(challenge, name) for name in ("game", "seed", "deal")
    ):
        yield "its deal is not its challenge's"
    if attempt.ranked and not attempt.undo_costs:
        yield "it is ranked, but its undos are not counted"
    if attempt.ranked and attempt.withheld != results.should_be_withheld(attempt):
        yield "it is wrongly on, or off, the boards"

    seq = time_ms = 0
    try:
        position = attempt.opening_position()
        for seq, entry in enumerate(attempt.log.order_by("seq"), start=1):
            if entry.seq != seq:
                yield f"action {seq} is missing from its log"
                return
            if entry.time_ms < time_ms:
                yield f"its clock runs backwards at action {seq}"
            position = position.apply(engine.parse_action(entry.action))
            time_ms = entry.time_ms
        if attempt.status == engine.Status.EXPIRED and attempt.deadline:
            position = position.expire()
            time_ms = max(time_ms, attempt.elapsed_ms(attempt.deadline))
    except engine.EngineError as error:
        yield f"its log fails at action {seq}: {error}"
        return

    replayed = Summary.of(position, time_ms)
    if attempt.golf:
        replayed = replayed.untimed()
    # The boards of races stored by version 0.3 rank their no-shows by progress, and stay so.
    if attempt.is_no_show and attempt.moves_order == NO_SHOW_ORDER:
        replayed = replayed.as_no_show()
    for name, stored, true in zip(Summary._fields, attempt.summary, replayed, strict=True):
        if stored != true:
            yield f"{name} is stored as {stored!r}, but replays as {true!r}"
