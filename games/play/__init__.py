"""Attempts: starting and ending them, their action log, and who may see what."""
