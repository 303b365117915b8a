"""A challenge's page, the result screen, reviews and downloads."""
