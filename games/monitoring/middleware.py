"""The middleware that serves /healthz and /metrics."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from games.monitoring import views

_VIEWS = {"/healthz": views.healthz, "/metrics": views.prometheus_metrics}


class MonitoringMiddleware(MiddlewareMixin):
    """Answers before the host, TLS and rate checks, since monitors call each process directly."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        view = _VIEWS.get(request.path)
        return view(request) if view else None
