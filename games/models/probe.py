"""The table that the health check writes to."""

from django.db import models


class Probe(models.Model):
    """The one row that the health check writes."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Probed at {self.at}"
