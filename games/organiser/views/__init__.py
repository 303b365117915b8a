"""The pages of the organiser's desk."""
