"""Every error under /api/ has the same shape: `{"code", "message"}`."""

import logging
from http import HTTPStatus

from django import db
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.errors import RefusalError

from .auth import NO_CREDENTIALS

logger = logging.getLogger(__name__)


def install(api: NinjaAPI) -> None:
    @api.exception_handler(RefusalError)
    def refused(request: HttpRequest, error: RefusalError) -> HttpResponse:
        return _error(error.status, error.code, error.message)

    @api.exception_handler(AuthenticationError)
    def unauthorized(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
        return _error(401, "unauthorized", str(NO_CREDENTIALS))

    @api.exception_handler(HttpError)
    def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
        return _error(error.status_code, "malformed", _("The body must be a JSON object."))

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
        faults = (f"{_field(fault['loc'])}: {fault['msg']}." for fault in error.errors)
        return _error(400, "invalid", " ".join(faults))

    @api.exception_handler(db.OperationalError)
    def unavailable(request: HttpRequest, error: db.OperationalError) -> HttpResponse:
        logger.error("The database is unavailable: %r", error)
        return _error(503, "unavailable", _("The server cannot reach its database. Try again."))


class JsonErrorsMiddleware(MiddlewareMixin):
    """Rewords the errors that arise before a route is reached, such as 404 and 405."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_json = response.get("Content-Type", "").startswith("application/json")
        if response.status_code < 400 or is_json or not request.path.startswith("/api/"):
            return response
        status = HTTPStatus(response.status_code)
        message = getattr(response, "explanation", f"{status.description}.")
        error = _error(status, status.name.lower(), message)
        if "Allow" in response:
            error["Allow"] = response["Allow"]
        return error


def _error(status: int, code: str, message: str) -> JsonResponse:
    response = JsonResponse({"code": code, "message": message}, status=status)
    if status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _field(location: tuple[str, ...]) -> str:
    """The last part of a place such as ("body", "payload", "seed")."""
    return "body" if location[-1] == "payload" else str(location[-1])
