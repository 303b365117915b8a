"""The pages for playing, watching and accounts."""
