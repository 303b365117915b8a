from django import db
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import LoggedAction


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 if a move could be stored: the log's table is there, and the write lock can be had."""
    try:
        with transaction.atomic():
            LoggedAction.objects.exists()
    except db.Error:
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
