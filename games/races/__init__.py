"""Live races: lobbies, the steps from countdown to finish, and ghosts."""
