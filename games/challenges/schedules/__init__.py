"""Importing a schedule of challenges: file → sheet → entries → plan → challenges."""
