"""Django's ASGI handler, with each request run whole on one thread of a pool.

The stock handler starts a thread and a database connection for every request, without limit, and
crosses between that thread and the event loop twice for each middleware.
"""

import logging
import os
import re
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

from django import db
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse, JsonResponse

from games.lib import limits, metrics
from games.lib.errors import InvalidError, RateLimitedError, RefusalError, UnavailableError
from games.lib.threads import Pool

logger = logging.getLogger(__name__)

# Few, since they share one interpreter: more would only slow each other and the sockets.
_READS = Pool("http-read", 2, timeout_seconds=12)
_WRITES = Pool("http-write", 2, timeout_seconds=12)
# These mostly wait: for the solver, a password's hash, a mail server, or a lock.
_SLOW = Pool("http-slow", 12, timeout_seconds=30)
_SLOW_PATHS = re.compile(r"/(account/(?!guest/)|admin/|setup/|healthz|metrics|.*/advice$)")
# On a large site one takes many seconds, which must not be taken from the pages.
_DOWNLOADS = Pool("http-download", 1, timeout_seconds=120)
_DOWNLOAD_PATHS = re.compile(r".*(\.csv|/proof\.json)$")
_REFUSED_SECONDS = 0.05
_UNSEEN = "?"
"""The route of a request that never reached Django."""
_REQUEST_BYTES = 16 * 1024
_waiting_bytes: Counter[str] = Counter()


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        began = time.monotonic()
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        address = limits.subscriber_of(scope)
        pool = _READS if scope["method"] in ("GET", "HEAD") else _WRITES
        pool = _SLOW if _SLOW_PATHS.match(scope["path"]) else pool
        pool = _DOWNLOADS if _DOWNLOAD_PATHS.match(scope["path"]) else pool
        try:
            with _waiting(address, body):
                response, route = await pool.run(partial(self._respond, scope, body), address)
        except RateLimitedError as refusal:
            response, route = _plain(refusal), _UNSEEN
        except db.OperationalError as error:
            logger.error("A request had %s.", error)
            reason = "The server is not keeping up. Try again."
            response, route = _plain(UnavailableError("unavailable", reason)), _UNSEEN
        await self.send_response(response, send)

        status, seconds = response.status_code, time.monotonic() - began
        metrics.REQUESTS.labels(status).observe(seconds)
        logger.debug("%s %s %s %d %.0f ms", address, scope["method"], route, status, 1000 * seconds)
        if status == 429 and route != _UNSEEN:
            # The refusal is quick, but a stream of them cannot take the processor.
            await pool.hold_back(address, _REFUSED_SECONDS)

    def create_request(self, scope: Mapping[str, Any], body_file: IO[bytes]) -> Any:
        """Django believes any encoding that Content-Type names, and fails on an odd one."""
        try:
            request, refusal = super().create_request(scope, body_file)
        except (ValueError, LookupError):
            return None, _plain(InvalidError("bad_request", "The Content-Type is malformed."))
        if request:
            request.encoding = "utf-8"
        return request, refusal

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> tuple[HttpResponse, str]:
        """The whole response, and its route: a path may hold a secret, so it is not logged."""
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response: Any = self.get_response(request) if request else refusal
            try:
                whole = HttpResponse(response.getvalue(), status=response.status_code)
            finally:
                response.close()
        whole.headers, whole.cookies = response.headers, response.cookies
        match = request and request.resolver_match
        return whole, f"/{match.route}" if match else "-"


@contextmanager
def _waiting(address: str, body: IO[bytes]) -> Iterator[None]:
    """Count the memory that a request takes while it waits, even if its sender has hung up."""
    weight = _REQUEST_BYTES + body.seek(0, os.SEEK_END)
    body.seek(0)
    if limits.is_reached(_waiting_bytes[address], limits.WAITING_BYTES):
        limits.log_refusal("waiting_bytes", address)
        raise RateLimitedError("Too many requests from this address are waiting.", 1)
    _waiting_bytes[address] += weight
    try:
        yield
    finally:
        _waiting_bytes[address] -= weight
        if not _waiting_bytes[address]:
            del _waiting_bytes[address]


def _plain(refusal: RefusalError) -> HttpResponse:
    error = {"code": refusal.code, "message": refusal.message}
    return JsonResponse(error, status=refusal.status, headers=refusal.headers)
