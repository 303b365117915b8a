"""Making every form safe to send twice, as a double click on a slow connection does.

Each rendering of a page has its own CSRF token, so two POSTs with the same address and contents are
one form sent twice. Only the first reaches its view. The second waits for it, and gets a copy of
its response, cookies included. The responses are kept for a short while in Django's cache.
"""

import pickle
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from hashlib import file_digest
from typing import Any

import redis
from cryptography.fernet import Fernet
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.lib.bus import bus
from games.lib.errors import ConflictError

from .error_pages import ErrorPage

_KEPT_SECONDS = 60
_WAIT_SECONDS = 10
_POLL_SECONDS = 0.02
_IN_PROGRESS = b"in progress"
_HAS_ACTED = "samedeal.has_acted"


def mark_as_done(request: HttpRequest) -> None:
    """A view calls this if it has changed something, and answers with a page and no redirect."""
    request.META[_HAS_ACTED] = True


class RepeatedFormsMiddleware:
    """It comes before the middleware that set cookies, so that it sees whole responses."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_form = request.method == "POST" and not request.path.startswith("/api/")
        if not (is_form and "csrfmiddlewaretoken" in request.POST and _cache_is_up()):
            return self._get_response(request)

        submission = _Submission(request)
        with suppress(redis.RedisError):  # Forms go on working without Redis.
            if earlier := submission.claim():
                return earlier
        response = self._get_response(request)
        with suppress(redis.RedisError):
            if 300 <= response.status_code < 400 or _HAS_ACTED in request.META:
                submission.keep(response)
            else:  # The form was refused or only previewed, so it may be sent again.
                submission.forget()
        return response


class _Submission:
    def __init__(self, request: HttpRequest) -> None:
        names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
        self._cookies = {name: request.COOKIES.get(name, "") for name in names}
        contents = repr((request.get_full_path(), [*request.POST.lists()], _files_of(request)))
        self._key = f"form:{_hmac('key', contents).hex()}"
        self._latest_key = f"latest-form:{_hmac('browser', self._cookies[names[0]]).hex()}"
        # A response may hold a session or a token, so only the same request can decrypt it.
        self._cipher = Fernet(urlsafe_b64encode(_hmac("cipher", contents)))

    def claim(self) -> HttpResponse | None:
        """Return the response to the same form sent earlier, or None if this one is to run."""
        latest = cache.get(self._latest_key)
        if latest not in (None, self._key):  # Doing A, then B, then A again is no double click.
            cache.delete(latest)
        cache.set(self._latest_key, self._key, _KEPT_SECONDS)

        deadline = time.monotonic() + _WAIT_SECONDS
        while not cache.add(self._key, _IN_PROGRESS, _KEPT_SECONDS):
            stored = cache.get(self._key, _IN_PROGRESS)
            if stored != _IN_PROGRESS:
                cookies, response = pickle.loads(self._cipher.decrypt(stored))
                # Another site must not be able to hand its own sign-in to a visitor's browser.
                return response if self._cookies in cookies else None
            if time.monotonic() > deadline:
                message = _("This form is still being saved. Check in a moment whether it was.")
                return ErrorPage.of(ConflictError("in_progress", message))
            time.sleep(_POLL_SECONDS)
        return None

    def keep(self, response: HttpResponse) -> None:
        """The second click may come before or after the browser has taken the new cookies."""
        changed = {
            name: response.cookies[name].value for name in self._cookies if name in response.cookies
        }
        stored = pickle.dumps(([self._cookies, self._cookies | changed], response))
        cache.set(self._key, self._cipher.encrypt(stored), _KEPT_SECONDS)

    def forget(self) -> None:
        cache.delete(self._key)


def _cache_is_up() -> bool:
    """While Redis is down, each form would otherwise wait for its timeouts."""
    site_bus = bus()
    return site_bus is None or site_bus.is_up


def _files_of(request: HttpRequest) -> list[tuple[str, str]]:
    digests = []
    for name, uploads in request.FILES.lists():
        upload: Any
        for upload in uploads:
            digests.append((name, file_digest(upload.file, "sha256").hexdigest()))
            upload.seek(0)
    return digests


def _hmac(purpose: str, text: str) -> bytes:
    return salted_hmac(f"samedeal.forms.{purpose}", text, algorithm="sha256").digest()
