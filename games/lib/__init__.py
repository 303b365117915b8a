"""General tools that any feature may use. Nothing here knows the rules of a game."""
