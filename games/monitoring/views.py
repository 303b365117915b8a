"""The views behind /healthz and /metrics."""

from contextlib import suppress

from django import db
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from games.challenges import dailies
from games.jobs import queue
from games.lib import metrics
from games.models import Challenge
from games.players.identity import bearer_token

from . import health


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Answer 200 if a move could be stored.

    Play needs no Redis, so its outage is only mentioned.
    """
    if not health.can_store():
        return _text("database unavailable", 503)
    return _text("ok" if health.is_redis_ok() else "ok, but Redis is unavailable")


@require_safe
@never_cache
def prometheus_metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        return _text("Metrics are off. SAMEDEAL_METRICS_TOKEN turns them on.", 404)
    token = bearer_token(request.headers.get("Authorization", "")) or ""
    if not constant_time_compare(token, settings.METRICS_TOKEN):
        refusal = _text("Send SAMEDEAL_METRICS_TOKEN as Authorization: Bearer.", 401)
        refusal["WWW-Authenticate"] = "Bearer"
        return refusal

    metrics.REDIS_UP.set(health.is_redis_ok())
    metrics.DATABASE_UP.set(is_up := health.can_store())
    if is_up:
        with suppress(db.Error):
            metrics.DAILIES.set(Challenge.objects.filter(day__gte=dailies.today()).count())
            for lane in queue.LANES:
                metrics.JOBS.labels(lane.name).set(queue.waiting_in(lane))
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)


def _text(line: str, status: int = 200) -> HttpResponse:
    return HttpResponse(f"{line}\n", status=status, content_type="text/plain")
