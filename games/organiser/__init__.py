"""The organiser's desk and the Django admin, both served under /admin/."""
