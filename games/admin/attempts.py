"""Read-only records. They show no cards or seeds, so browsing them costs no ranked attempt."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.models import Attempt, Viewing

from .base import DiscreetAdmin


class RecordAdmin(DiscreetAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Attempt)
class AttemptAdmin(RecordAdmin):
    list_display = ["id", "player", "challenge", "ranked", "status", "moves", "started_at"]
    fields = ["player", "challenge", "game", "ranked", "status", "moves", "progress", "time_ms"]
    list_filter = ["ranked", "status", "game"]
    list_select_related = ["player", "challenge"]
    search_fields = ["player__username", "challenge__slug"]
    ordering = ["-id"]


@admin.register(Viewing)
class ViewingAdmin(RecordAdmin):
    list_display = ["viewer", "attempt__player", "attempt__challenge", "at"]
    list_display_links = None
    list_select_related = ["viewer", "attempt__player", "attempt__challenge"]
    search_fields = ["viewer__username", "attempt__player__username", "attempt__challenge__slug"]
    ordering = ["-id"]
