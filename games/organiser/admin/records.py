"""Read-only admin pages. They show no cards or seeds, so using them costs no ranked attempt."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.models import Attempt, Viewing, policy_is
from games.players import audit

from .base import StrictLookupAdmin

_DESK_PAGES = {"attempt": "desk:case", "challenge": "desk:challenge", "player": "desk:player"}


class RecordAdmin(StrictLookupAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Attempt)
class AttemptAdmin(RecordAdmin):
    list_display = ["id", "player", "challenge", "ranked", "status", "moves", "started_at", "case"]
    fields = ["player", "challenge", "game", "ranked", "status", "moves", "progress", "time_ms"]
    list_filter = ["ranked", "ruling", "status", "game"]
    list_select_related = ["player", "challenge"]
    search_fields = ["player__username__anycase", "challenge__slug", "challenge__title__anycase"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return super().get_queryset(request).filter(policy_is("challenge", is_public=True))

    @admin.display(description=_("ruling"))
    def case(self, attempt: Attempt) -> str:
        if not attempt.ranked:
            return ""
        label = attempt.get_ruling_display() if attempt.ruling else _("Look at it")
        return format_html('<a href="{}">{}</a>', reverse("desk:case", args=[attempt.pk]), label)


@admin.register(Viewing)
class ViewingAdmin(RecordAdmin):
    list_display = ["viewer", "attempt__player", "attempt__challenge", "at"]
    list_display_links = None
    list_select_related = ["viewer", "attempt__player", "attempt__challenge"]
    search_fields = [
        "viewer__username__anycase",
        "attempt__player__username__anycase",
        "attempt__challenge__slug",
        "attempt__challenge__title__anycase",
    ]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Viewing]:
        return super().get_queryset(request).filter(policy_is("attempt__challenge", is_public=True))


@admin.register(LogEntry)
class AuditAdmin(RecordAdmin):
    """Nobody may delete an entry, so the admin also refuses to delete an entry's author."""

    list_display = ["subject", "action", "user", "action_time"]
    list_display_links = None
    list_select_related = ["user", "content_type"]
    search_fields = ["user__username", "object_repr", "change_message"]
    fields = ["action_time", "user", "object_repr", "change_message"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.organise")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Audit log")})

    @admin.display(description=_("subject"))
    def subject(self, entry: LogEntry) -> str:
        page = _DESK_PAGES.get(entry.content_type.model if entry.content_type else "")
        if page is None or entry.is_deletion() or not entry.object_repr:
            return str(entry.object_repr)
        address = reverse(page, args=[entry.object_id])
        games = Attempt.objects.select_related("player", "challenge").filter(pk=entry.object_id)
        game = games.first() if page == "desk:case" else None  # The log has only its id.
        label = f"{game.player.label} · {game.challenge}" if game else entry.object_repr
        return format_html('<a href="{}">{}</a>', address, label)

    @admin.display(description=_("action"))
    def action(self, entry: LogEntry) -> str:
        action, details = audit.describe(entry)
        return f"{action} {' · '.join(details)}"
