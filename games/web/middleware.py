"""The middleware that limits the rate of requests from each address."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from games.lib import limits
from games.lib.errors import RateLimitedError

from .error_pages import ErrorPage


class RequestLimitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        translation.activate(translation.get_language_from_request(request))
        try:
            limits.spend(limits.REQUESTS, limits.address_of(request))
        except RateLimitedError as refusal:
            return ErrorPage.of(refusal)
        return None
