"""The error handlers that give every error under /api/ the shape `{"code", "message"}`."""

from http import HTTPStatus

from django import db
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.lib.errors import RefusalError
from games.lib.refusals import as_refusal

from .auth import NO_CREDENTIALS


def install(api: NinjaAPI) -> None:
    @api.exception_handler(RefusalError)
    @api.exception_handler(db.Error)
    def refused(request: HttpRequest, error: Exception) -> HttpResponse:
        refusal = as_refusal(error)
        if refusal is None:
            raise error
        response = _error(refusal.status, refusal.code, refusal.message)
        for name, value in refusal.headers.items():
            response[name] = value
        return response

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


class JsonErrorsMiddleware(MiddlewareMixin):
    """Converts to JSON the errors that arise outside an API route, such as a 404 or an outage."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_json = response.get("Content-Type", "").startswith("application/json")
        if response.status_code < 400 or is_json or not request.path.startswith("/api/"):
            return response
        status = HTTPStatus(response.status_code)
        message = getattr(response, "explanation", f"{status.description}.")
        error = _error(status, getattr(response, "code", None) or status.name.lower(), message)
        for name in ("Allow", "Retry-After"):
            if name in response:
                error[name] = response[name]
        return error


def _error(status: int, code: str, message: str) -> JsonResponse:
    response = JsonResponse({"code": code, "message": message}, status=status)
    if status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response


def _field(location: tuple[str, ...]) -> str:
    """Return the field's name from a location such as ("body", "payload", "seed")."""
    return "body" if location[-1] == "payload" else str(location[-1])
