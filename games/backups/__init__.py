"""Backups. One is a SQLite file, whichever database it came from or goes to."""
