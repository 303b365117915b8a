"""The health check and the metrics page."""
