"""Health checks: whether this process can store a move, and whether it can reach Redis."""

import threading
import time

from django import db
from django.db import transaction
from django.utils import timezone

from games.lib import database
from games.lib.bus import bus
from games.models import Attempt, LoggedAction, Probe

_FAILURE_CACHE_SECONDS = 3
_RESULT_CACHE_SECONDS = 0.5
_PROBE_TIMEOUT_SECONDS = 2

_probe_lock = threading.Lock()
_cached_result, _cached_until = True, 0.0


def can_store() -> bool:
    """Whether a test write succeeds. The result is cached briefly, since anyone may call this."""
    if time.monotonic() < _cached_until:
        return _cached_result
    if not _probe_lock.acquire(timeout=_PROBE_TIMEOUT_SECONDS):
        database.log_outage(db.OperationalError("a test write has hung"))
        record_failed_write()
        return False
    try:
        if time.monotonic() >= _cached_until:
            _cache_result(_probe(), _RESULT_CACHE_SECONDS)
        return _cached_result
    finally:
        _probe_lock.release()


def record_failed_write() -> None:
    """Report a failure for a while, since the probe's one row may still fit on a full disk."""
    _cache_result(False, _FAILURE_CACHE_SECONDS)


def is_redis_ok() -> bool:
    """False only if Redis is configured and cannot be reached."""
    redis_bus = bus()
    return redis_bus is None or redis_bus.is_up


def _cache_result(result: bool, seconds: float) -> None:
    global _cached_result, _cached_until
    _cached_result, _cached_until = result, time.monotonic() + seconds


def _probe() -> bool:
    try:
        with transaction.atomic():
            # These change nothing, but need the same locks and rights as a move.
            Attempt.objects.filter(pk="").update(time_ms=0)
            LoggedAction.objects.filter(attempt="").update(time_ms=0)
            Probe.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
    except db.Error as error:
        database.log_outage(error)
        return False
    database.log_recovery()
    return True
