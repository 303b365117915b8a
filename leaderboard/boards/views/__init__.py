"""A challenge's page, the result screen, replays and downloads."""
