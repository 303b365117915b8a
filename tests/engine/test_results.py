import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import Ranking, Status, result_order

results = st.fixed_dictionaries(
    {
        "status": st.sampled_from([Status.WON, Status.LOST, Status.RESIGNED, Status.EXPIRED]),
        "moves": st.integers(0, 3) | st.integers(0, 4_000_000),
        "time_ms": st.integers(0, 3) | st.integers(0, 10**12),
        "progress": st.sampled_from([0, 1, 47, 48, 49, 52]),
    }
)


def keys_as_the_rules_state_them(by, status, moves, time_ms, progress):
    if status is not Status.WON:
        return (1, -progress, moves)
    return (0, moves, time_ms) if by is Ranking.MOVES else (0, time_ms, moves)


@pytest.mark.parametrize("by", Ranking)
@given(st.lists(results, min_size=2, max_size=12))
def test_the_packed_order_is_the_stated_order(by, field):
    pairs = [(result_order(by, **r), keys_as_the_rules_state_them(by, **r)) for r in field]
    for packed, stated in pairs:
        assert 0 <= packed < 2**63
        for other_packed, other_stated in pairs:
            assert (packed < other_packed) == (stated < other_stated)


@pytest.mark.parametrize("by", Ranking)
def test_the_worst_win_comes_before_the_best_loss(by):
    win = result_order(by, status=Status.WON, moves=10**9, time_ms=10**15, progress=24)
    assert win < result_order(by, status=Status.LOST, moves=0, time_ms=0, progress=52)


@pytest.mark.parametrize(
    ("by", "status", "progress", "stored"),
    [
        (Ranking.MOVES, Status.WON, 48, 60 << 40 | 123_456),
        (Ranking.TIME, Status.WON, 48, 123_456 << 22 | 60),
        (Ranking.MOVES, Status.LOST, 31, 1 << 62 | 17 << 22 | 60),
        (Ranking.TIME, Status.RESIGNED, 48, 1 << 62 | 60),
    ],
)
def test_the_orders_are_those_that_releases_have_stored(by, status, progress, stored):
    assert result_order(by, status=status, moves=60, time_ms=123_456, progress=progress) == stored
