"""Serving static files under URLs that hold a fingerprint of their contents."""

import re

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware

from games.lib.compression import compress_response, compress_tightly

_FINGERPRINT = re.compile(r"^/static/[0-9a-f]{12}/")
_TEXT = (".js", ".css", ".svg", ".json")


class StaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves a file under any fingerprint or none. Only the current one is cached forever.

    Text under the current fingerprint is also compressed. `games.server.static_files` repeats those
    answers from memory.
    """

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        path = request.path_info
        request.path_info = _FINGERPRINT.sub("/static/", path)
        response: HttpResponseBase = super().__call__(request)
        is_current = path != request.path_info and path.startswith(settings.STATIC_URL)
        if is_current and response.status_code < 400:
            response["Cache-Control"] = "max-age=31536000, public, immutable"
            if (request.method, response.status_code) == ("GET", 200) and path.endswith(_TEXT):
                compress_response(request, response, compress_tightly)
        return response
