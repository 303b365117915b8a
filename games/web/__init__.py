"""What an HTTP request meets before its view."""
