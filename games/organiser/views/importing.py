"""Importing a schedule. The preview carries the file, so nothing is stored before the import."""

import binascii
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.challenges.schedules import importing, sheets
from games.lib.errors import InvalidError
from games.lib.refusals import malformed
from games.organiser.forms import OrderForm
from games.players.models import Player
from games.web.forms import cleaned, errors_as_messages

from .base import desk_view


@desk_view
def schedule(request: HttpRequest, actor: Player) -> HttpResponse:
    form = OrderForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {
        "form": form,
        "most_kilobytes": sheets.MAX_BYTES // 1024,
        "most_rows": sheets.MAX_ROWS,
        "zone": timezone.get_default_timezone_name(),
    }
    if request.method == "POST":
        with errors_as_messages(request):
            data = _file_in(request)
            context["plan"] = plan = importing.preview(data, cleaned(form)["order"])
            context["content"] = urlsafe_b64encode(data).decode()
            if outline := request.POST.get("outline"):
                return _accept(request, actor, plan, outline)
    return render(request, "organiser/import.html", context)


def _file_in(request: HttpRequest) -> bytes:
    if upload := request.FILES.get("file"):
        data: bytes = upload.read(sheets.MAX_BYTES + 1)
        return data
    if "content" not in request.POST:
        raise InvalidError("invalid", _("Choose a file."))
    try:
        return urlsafe_b64decode(request.POST["content"].encode())
    except binascii.Error:
        raise malformed() from None


def _accept(
    request: HttpRequest, actor: Player, plan: importing.Plan, outline: str
) -> HttpResponse:
    if outline != plan.outline and plan.needed:
        raise importing.changed_meanwhile()
    importing.apply(plan, actor)
    messages.success(request, _("Challenges imported: %d.") % len(plan.needed))
    first = min(timezone.localdate(step.entry.opens_at) for step in plan.needed or plan.steps)
    return redirect("desk:calendar", first.year, first.month)
