"""Serving static files under URLs that hold a fingerprint of their contents."""

import re

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

_FINGERPRINT = re.compile(r"^/static/[0-9a-f]{12}/")


class StaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves a file under any fingerprint or none. Only the current one is cached forever.

    A script or style sheet under the current fingerprint is also compressed.
    """

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        path = request.path_info
        request.path_info = _FINGERPRINT.sub("/static/", path)
        response: HttpResponseBase = super().__call__(request)
        is_current = path != request.path_info and path.startswith(settings.STATIC_URL)
        if is_current and response.status_code < 400:
            response["Cache-Control"] = "max-age=31536000, public, immutable"
            if response.status_code == 200 and path.endswith((".js", ".css")):
                return GZipMiddleware(self.get_response).process_response(request, response)
        return response
