from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from games import limits
from games.errors import RateLimitedError
from games.views import health
from games.views.errors import ErrorPage

_PROBES = {"/healthz": health.healthz, "/metrics": health.figures}


class MonitoringMiddleware(MiddlewareMixin):
    """Monitors ask each process by its own address, so no host name, TLS or limit applies."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        view = _PROBES.get(request.path)
        return view(request) if view else None


class RequestLimitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        translation.activate(translation.get_language_from_request(request))
        try:
            limits.spend(limits.REQUESTS, limits.address_of(request))
        except RateLimitedError as refusal:
            return ErrorPage.of(refusal)
        return None
