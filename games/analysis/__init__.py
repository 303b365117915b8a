"""What the solver tells players: a deal's par, advice, and the review of a game."""
