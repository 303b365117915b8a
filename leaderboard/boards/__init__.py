"""A challenge's leaderboards, and the pages and downloads that show them."""
