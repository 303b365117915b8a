"""What lets several processes serve one site: locks, and news through Redis."""
