"""The pages for signing in and for looking after an account."""
