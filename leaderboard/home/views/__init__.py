"""The home page, a club's front page and the TV."""
