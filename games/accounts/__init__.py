"""Signing up and in, passwords and tokens, and merging, exporting or deleting a player."""
