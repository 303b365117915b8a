"""Each player's skill rating in each game."""
