"""What leaderboards, standings and ratings share."""
