"""The pages that list challenges with their leaders."""
