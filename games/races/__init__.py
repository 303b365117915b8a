"""Live races: lobbies, their course from countdown to finish, and ghosts."""
