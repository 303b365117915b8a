"""Backups. A backup is always a SQLite file, even for a site that runs on PostgreSQL."""
