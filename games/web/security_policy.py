"""The Content-Security-Policy header."""

from functools import cached_property

from csp.constants import HEADER
from csp.middleware import CSPMiddleware, PolicyParts
from csp.utils import build_policy
from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase


class SecurityPolicyMiddleware(CSPMiddleware):
    """Builds the site's usual policy once. django-csp would build it for every response."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if settings.DEBUG or self.get_policy_parts(request, response) != PolicyParts():
            return super().process_response(request, response)
        response.headers.setdefault(HEADER, self._usual_policy)
        return response

    @cached_property
    def _usual_policy(self) -> str:
        return build_policy()
