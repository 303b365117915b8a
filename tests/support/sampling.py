"""Checks with many like cases run on a fixed sample of them, unless pytest has --exhaustive."""

import random

is_exhaustive = False


def sample(cases, count):
    """Gives `count` of the cases in their own order, and the same ones on every run."""
    cases = list(cases)
    if is_exhaustive or len(cases) <= count:
        return cases
    return [cases[index] for index in sorted(random.Random(0).sample(range(len(cases)), count))]
