"""What a player is shown after a game: ranks, personal bests, a text to share and a next step."""
