"""The page of the games, and the rules pages, lessons and example deals."""
