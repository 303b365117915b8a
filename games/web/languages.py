"""The language switch, and the translation catalogue that the scripts load."""

from collections.abc import Callable

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import conditional_page, require_safe
from django.views.i18n import JavaScriptCatalog


class LanguageMiddleware:
    """Django's `LocaleMiddleware`, less its costly search for a language in the path."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        language = request.LANGUAGE_CODE = translation.get_language_from_request(request)
        translation.activate(language)
        response = self._get_response(request)
        if not request.path.startswith("/static/"):
            patch_vary_headers(response, ["Accept-Language"])
            response.headers.setdefault("Content-Language", language)
        return response


@require_safe
@never_cache
def choose(request: HttpRequest, language: str) -> HttpResponse:
    """Switch the language. A GET is enough, since this only sets a cookie in the browser."""
    _require_supported(language)
    next_url = request.GET.get("next", "")
    is_local = next_url.startswith("/") and url_has_allowed_host_and_scheme(
        next_url, allowed_hosts=None
    )
    response = redirect(next_url if is_local else "home")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, language, max_age=settings.SESSION_COOKIE_AGE, samesite="Lax"
    )
    return response


@require_safe
@cache_control(no_cache=True)
@conditional_page
def catalogue(request: HttpRequest, language: str, view: type[JavaScriptCatalog]) -> HttpResponse:
    """Serve the translations that the JavaScript modules use, in the format of `view`."""
    _require_supported(language)
    with translation.override(language):
        response = view.as_view(packages=["games"])(request)
    assert isinstance(response, HttpResponse)
    return response


def _require_supported(language: str) -> None:
    if language not in dict(settings.LANGUAGES):
        raise Http404
