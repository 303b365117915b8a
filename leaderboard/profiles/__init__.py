"""One player's history: the profile, with its totals, personal bests, trends and badges."""
