"""A clock for tests that run in one process, which does not depend on the machine's speed."""

import itertools
from datetime import UTC, datetime, timedelta

from django.utils import timezone


def stop_clock(monkeypatch):
    """From now on `timezone.now()` moves only by a microsecond each time that it is read."""
    start, readings = datetime.now(UTC), itertools.count()

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return (start + timedelta(microseconds=next(readings))).astimezone(tz)

    # Fields with `default=timezone.now` hold the function itself, so it cannot just be replaced.
    monkeypatch.setattr(timezone, "datetime", Stopped)
