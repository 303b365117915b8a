"""The pages that list challenges with their leaders, and the archive's calendar."""
