"""The management commands, and the helpers that they share."""
