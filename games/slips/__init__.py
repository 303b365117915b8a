"""Slips: printed codes that sign in the pupils of a class who have no accounts."""
