"""One player's history: the profile and the calendar of dailies."""
