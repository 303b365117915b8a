"""Error pages. They use no session or database, since either may be what failed."""

import logging

from django import db
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.errors import RefusalError

logger = logging.getLogger(__name__)


class ErrorPage(HttpResponse):
    def __init__(self, status: int, explanation: str) -> None:
        super().__init__(render_to_string("error.html", {"message": explanation}), status=status)
        self.explanation = explanation


class ErrorPagesMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> ErrorPage | None:
        if isinstance(exception, RefusalError):
            return ErrorPage(exception.status, exception.message)
        if isinstance(exception, db.OperationalError):
            logger.error("The database is unavailable: %r", exception)
            return ErrorPage(503, _("The server cannot reach its database. Try again."))
        return None


def bad_request(request: HttpRequest, exception: Exception) -> ErrorPage:
    if isinstance(exception, DisallowedHost):
        fix = _("This server does not answer to that host name. Add it to SAMEDEAL_ALLOWED_HOSTS.")
        return ErrorPage(400, fix)
    return ErrorPage(400, _("That request is malformed or too large."))


def forbidden(request: HttpRequest, exception: Exception) -> ErrorPage:
    return ErrorPage(403, _("You do not have permission to do that."))


def not_found(request: HttpRequest, exception: Exception) -> ErrorPage:
    return ErrorPage(404, _("There is nothing at this address."))


def csrf_failure(request: HttpRequest, reason: str = "") -> ErrorPage:
    return ErrorPage(
        403, _("That form is out of date, or cookies are off. Go back, reload and try again.")
    )
