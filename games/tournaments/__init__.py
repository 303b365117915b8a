"""Tournaments: stages of rounds, each of which is an ordinary challenge or race."""
