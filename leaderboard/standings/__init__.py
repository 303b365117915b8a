"""Points from the dailies, added up by week, by month and for all time."""
