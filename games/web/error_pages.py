"""Error pages. They use no session or database, since either may be what failed."""

import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import defaults

from games.lib.errors import RefusalError
from games.lib.refusals import as_refusal, malformed


class ErrorPage(HttpResponse):
    code: str | None = None

    def __init__(self, status: int, explanation: str) -> None:
        super().__init__(render_to_string("error.html", {"message": explanation}), status=status)
        self.explanation = explanation

    @classmethod
    def of(cls, refusal: RefusalError) -> "ErrorPage":
        page = cls(refusal.status, refusal.message)
        page.code = refusal.code
        for name, value in refusal.headers.items():
            page[name] = value
        return page


class ErrorPagesMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> ErrorPage | None:
        refusal = as_refusal(exception)
        return ErrorPage.of(refusal) if refusal else None


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's 500 handler. An outage that struck in a middleware is shown as a refusal."""
    refusal = as_refusal(sys.exception())
    return ErrorPage.of(refusal) if refusal else defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> ErrorPage:
    if isinstance(exception, DisallowedHost):
        fix = _("This server does not answer to that host name. Add it to SAMEDEAL_ALLOWED_HOSTS.")
        return ErrorPage(400, fix)
    return ErrorPage.of(as_refusal(exception) or malformed())


def forbidden(request: HttpRequest, exception: Exception) -> ErrorPage:
    return ErrorPage(403, _("You do not have permission to do that."))


def not_found(request: HttpRequest, exception: Exception) -> ErrorPage:
    return ErrorPage(404, _("There is nothing at this address."))


def csrf_failure(request: HttpRequest, reason: str = "") -> ErrorPage:
    return ErrorPage(
        403, _("That form is out of date, or cookies are off. Go back, reload and try again.")
    )
