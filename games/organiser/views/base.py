"""What all of the desk's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from games.players import names
from games.players.models import Player

P = ParamSpec("P")

ORGANISE = "games.organise"
_REASON_LENGTH = 300


def desk_view(
    view: Callable[Concatenate[HttpRequest, Player, P], HttpResponse],
) -> Callable[..., Any]:
    """Restrict a view to organisers, and pass it the organiser as its second argument."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if not (isinstance(request.user, Player) and request.user.has_perm(ORGANISE)):
            raise PermissionDenied
        return view(request, request.user, *args, **kwargs)

    return admin.site.admin_view(require_http_methods(["GET", "HEAD", "POST"])(guarded))


def reason_in(request: HttpRequest) -> str:
    """What the organiser has typed for the audit log."""
    typed = names.tidy(request.POST.get("reason", "")[:_REASON_LENGTH])
    return "".join(filter(str.isprintable, typed))
