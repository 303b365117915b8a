"""Properties of random games. Hypothesis is derandomised in conftest, so every run is the same."""

import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    DECK,
    GAMES,
    GAP,
    Command,
    IllegalActionError,
    Move,
    Position,
    Status,
    parse_action,
)

seeds = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=16)
dice = st.integers(0, 2**32)
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
a_few_games = settings(max_examples=15)


def wander(game, seed, die, *, steps=150, undo_costs=False):
    """The actions of a random game, and its positions from the deal on."""
    chance = random.Random(die)
    actions, positions = [], [Position.start(game, seed, undo_costs=undo_costs)]
    while len(actions) < steps and (now := positions[-1]).status is Status.PLAYING:
        if now.can_undo and chance.random() < 0.15:
            actions.append(Command.UNDO)
        else:
            actions.append(chance.choice(now.legal_moves() or [Command.REDEAL]))
        positions.append(now.apply(actions[-1]))
    return actions, positions


@every_game
@a_few_games
@given(seeds, dice)
def test_cards_are_never_lost_or_doubled(game, seed, die):
    gaps = Counter({GAP: game.rows * game.columns - game.cards})
    for position in wander(game, seed, die)[1]:
        assert Counter(position.board) == Counter(set(game.pack) - game.removed) + gaps
        assert 0 <= position.progress <= game.cards


@every_game
@a_few_games
@given(seeds, dice, st.booleans())
def test_undo_reverses_a_move(game, seed, die, undo_costs):
    for before in wander(game, seed, die, steps=40, undo_costs=undo_costs)[1]:
        for move in before.legal_moves():
            after = before.apply(move)
            if after.status is Status.PLAYING:
                back = after.apply(Command.UNDO)
                assert (back.board, back.can_undo) == (before.board, before.can_undo)
                assert back.moves == before.moves + (2 if undo_costs else 0)


@given(seeds, dice)
def test_a_redeal_keeps_the_runs_and_puts_a_gap_after_each(seed, die):
    game = GAMES["rush-hour"]
    positions = wander(game, seed, die, steps=600)[1]
    redeals = [pair for pair in pairwise(positions) if pair[1].redeals > pair[0].redeals]
    assert redeals
    for before, after in redeals:
        assert not after.can_undo
        rows = zip(game.split_rows(before.board), game.split_rows(after.board), strict=True)
        for old, new in rows:
            full_run = tuple(rank + old[0][1] for rank in "23456789TJQK")
            length = max(n for n in range(13) if old[:n] == full_run[:n])
            assert new[: length + 1] == (*old[:length], GAP)
            assert new.count(GAP) == 1


@every_game
@a_few_games
@given(seeds, dice, st.booleans())
def test_replaying_a_written_log_gives_the_same_position(game, seed, die, undo_costs):
    actions, positions = wander(game, seed, die, undo_costs=undo_costs)
    log = " ".join(map(str, actions))
    start = Position.start(game, seed, undo_costs=undo_costs)
    assert start.replay(map(parse_action, log.split())) == positions[-1]
    assert positions[-1].seq == len(actions)


@every_game
@a_few_games
@given(seeds, dice)
def test_exactly_the_listed_moves_are_accepted(game, seed, die):
    position = wander(game, seed, die, steps=10)[1][-1]
    accepted = set()
    for move in (Move(card, to) for card in (*DECK, GAP) for to in range(-2, 60)):
        try:
            game.play(position.board, move)
        except IllegalActionError:
            continue
        accepted.add(move)
    assert accepted == set(position.legal_moves())
