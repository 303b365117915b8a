"""Detecting players who share a browser, by a random cookie that survives signing out."""

import re
import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from games.lib.prepared import insert

from .models import BrowserUse, Player

COOKIE = "samedeal_browser"
REMEMBERED = timedelta(days=90)
_NEW_MARK = "samedeal.browser"


def record_use(request: HttpRequest | None, user: Player | None, **signal: Any) -> None:
    """Record that the player used this browser. It receives the sign-in and sign-out signals."""
    if request is None or user is None:
        return
    BrowserUse.objects.bulk_create(
        [BrowserUse(mark=_mark(request), player=user)],
        update_conflicts=True,
        unique_fields=["mark", "player"],
        update_fields=["at"],
    )


def record_first_use(request: HttpRequest, player: Player) -> None:
    """The same for a player who has just been created, and so has no row to update."""
    insert(BrowserUse(mark=_mark(request), player=player))


def _mark(request: HttpRequest) -> str:
    """The browser's mark, or a new one. The response will set or renew its cookie."""
    mark = request.COOKIES.get(COOKIE, "")
    if not re.fullmatch("[0-9a-f]{32}", mark):
        mark = secrets.token_hex(16)
    request.META[_NEW_MARK] = mark
    return mark


def sharing_with(player: Player) -> QuerySet[Player]:
    """The other players who have used this player's browsers, except its own merged guests."""
    others = BrowserUse.objects.filter(mark__in=player.browsers.values("mark")).values("player")
    return Player.objects.filter(pk__in=others).exclude(pk=player.pk).exclude(merged_into=player)


class BrowserMarkMiddleware(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if mark := request.META.get(_NEW_MARK):
            is_secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                COOKIE, mark, max_age=REMEMBERED, secure=is_secure, httponly=True, samesite="Lax"
            )
        return response
