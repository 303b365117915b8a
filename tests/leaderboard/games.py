"""Games for the tests of pages that show a player's results."""

from datetime import timedelta

from games.challenges import dailies
from games.play import attempts
from tests.support.data import WIN, attempt_by, make_challenge, play
from tests.vectors import SOLUTIONS


def with_detours(count):
    return [WIN[0], "undo"] * count + WIN


def play_daily(player, days_ago, game="maze", win=True):
    """The daily of that day, which is still open as far as the clock goes."""
    daily = make_challenge(
        f"{game}{days_ago}", game, day=dailies.today() - timedelta(days=days_ago)
    )
    return attempt_by(player, daily, SOLUTIONS[game, "1"] if win else ["resign"])


def practise(player, seed, time_ms=1000, **options):
    """A won practice game of Maze. Seed 2 takes 50 moves."""
    attempt = attempts.start_practice(player, "maze", seed=seed, **options)
    return play(attempt, SOLUTIONS["maze", seed], time_ms)
