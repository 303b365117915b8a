from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from games.monitoring import views

_PROBES = {"/healthz": views.healthz, "/metrics": views.figures}


class MonitoringMiddleware(MiddlewareMixin):
    """Monitors ask each process by its own address, so no host name, TLS or limit applies."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        view = _PROBES.get(request.path)
        return view(request) if view else None
