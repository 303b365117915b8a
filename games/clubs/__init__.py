"""Private groups of players, with their own challenges and races.

A club's front page shows results, so it is in `leaderboard.home`.
"""
