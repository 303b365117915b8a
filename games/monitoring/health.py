"""Whether this process could take a move."""

import threading
import time

from django import db
from django.db import transaction
from django.utils import timezone

from games.lib import database
from games.lib.bus import bus
from games.models import Attempt, LoggedAction, Probe

_FAILURE_STANDS_SECONDS = 3
_VERDICT_STANDS_SECONDS = 0.5
_PATIENCE_SECONDS = 2

_probing = threading.Lock()
_verdict, _stands_until = True, 0.0


def can_store() -> bool:
    """Anyone may ask, so one real write serves all who ask at about the same time."""
    if time.monotonic() < _stands_until:
        return _verdict
    if not _probing.acquire(timeout=_PATIENCE_SECONDS):
        record_failed_write()  # The probe before has hung.
        return False
    try:
        if time.monotonic() >= _stands_until:
            _decide(_probe(), _VERDICT_STANDS_SECONDS)
        return _verdict
    finally:
        _probing.release()


def record_failed_write() -> None:
    """A move says more than the probe, whose one row may still fit on a full disk."""
    _decide(False, _FAILURE_STANDS_SECONDS)


def hears_peers() -> bool:
    line = bus()
    return line is None or line.is_up


def _decide(verdict: bool, seconds: float) -> None:
    global _verdict, _stands_until
    _verdict, _stands_until = verdict, time.monotonic() + seconds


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
