"""Private groups of players, with their own challenges and races."""
