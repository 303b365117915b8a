"""The pages of tournaments: the players', and the host's."""
