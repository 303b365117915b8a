"""Giving the site's cookies names of their own.

A browser shares cookies among all the sites on a host, whatever their ports. Releases up to 0.3
used Django's default names, so a cookie of such a name may be this site's or a neighbour's. It is
read until the browser has the renamed one, and is never changed or deleted.
"""

import re
from collections.abc import Callable, Mapping

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.http import HttpRequest, HttpResponse

from games.players import browsers

_FORMER_NAMES = {
    settings.SESSION_COOKIE_NAME: "sessionid",
    settings.CSRF_COOKIE_NAME: "csrftoken",
    settings.LANGUAGE_COOKIE_NAME: "django_language",
    browsers.COOKIE: "browser",
}
_PLAUSIBLE_VALUE = re.compile(r"[A-Za-z0-9-]{1,64}")


def inherited(cookies: Mapping[str, str]) -> dict[str, str]:
    """The cookies that were sent only under their former names, keyed by their present names."""
    return {
        name: cookies[former]
        for name, former in _FORMER_NAMES.items()
        if name not in cookies and _PLAUSIBLE_VALUE.fullmatch(cookies.get(former, ""))
    }


class FormerCookiesMiddleware:
    """It comes before every middleware that reads a cookie."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        cookies = inherited(request.COOKIES)
        request.COOKIES.update(cookies)
        _accept_former_csrf_header(request)
        response = self._get_response(request)
        if session_key := cookies.get(settings.SESSION_COOKIE_NAME):
            stored = getattr(request, "session", None)
            if stored and stored.accessed and stored.session_key == session_key:
                _set_missing(response, cookies)
            _drop_session_deletion(response)
        return response


def _accept_former_csrf_header(request: HttpRequest) -> None:
    """The script of a page that has been open since an earlier release sends the former cookie."""
    sent = request.META.get(settings.CSRF_HEADER_NAME)
    if sent and sent == request.COOKIES.get(_FORMER_NAMES[settings.CSRF_COOKIE_NAME]):
        request.META[settings.CSRF_HEADER_NAME] = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def _set_missing(response: HttpResponse, cookies: dict[str, str]) -> None:
    for name in cookies.keys() - response.cookies.keys():
        response.set_cookie(
            name,
            cookies[name],
            max_age=browsers.REMEMBERED if name == browsers.COOKIE else settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=name != settings.CSRF_COOKIE_NAME,
            samesite="Lax",
        )


def _drop_session_deletion(response: HttpResponse) -> None:
    """Django would delete a cookie that was never sent, and that another tab may just have got."""
    morsel = response.cookies.get(settings.SESSION_COOKIE_NAME)
    if morsel is not None and not morsel.value:
        del response.cookies[settings.SESSION_COOKIE_NAME]


class _MessageCookie(cookie.CookieStorage):
    cookie_name = "samedeal_messages"


class MessageStorage(fallback.FallbackStorage):
    """Django's usual storage of messages, which has no setting for its cookie's name."""

    storage_classes = (_MessageCookie, session.SessionStorage)
