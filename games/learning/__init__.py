"""The rules pages, lessons and example deals."""
