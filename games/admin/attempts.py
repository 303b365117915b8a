"""Read-only records. They show no cards or seeds, so browsing them costs no ranked attempt."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.models import Attempt, Viewing
from games.operations import rulings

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
    list_display = ["id", "player", "challenge", "ranked", "withheld", "status", "started_at"]
    fields = ["player", "challenge", "game", "ranked", "status", "moves", "progress", "time_ms"]
    list_filter = ["ranked", "withheld", "status", "game"]
    list_select_related = ["player", "challenge"]
    search_fields = ["player__username", "challenge__slug"]
    ordering = ["-id"]
    actions = ["void", "restore"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return super().get_queryset(request).filter(challenge__club=None)

    def has_judge_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_attempt")

    @admin.action(description=_("Void these results"), permissions=["judge"])
    def void(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        for attempt in attempts.filter(ranked=True, withheld=False):
            rulings.void(attempt)
            self.log_change(request, attempt, "Voided the result.")

    @admin.action(description=_("Restore these results"), permissions=["judge"])
    def restore(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        for attempt in attempts.filter(withheld=True):
            rulings.restore(attempt)
            self.log_change(request, attempt, "Restored the result.")


@admin.register(Viewing)
class ViewingAdmin(RecordAdmin):
    list_display = ["viewer", "attempt__player", "attempt__challenge", "at"]
    list_display_links = None
    list_select_related = ["viewer", "attempt__player", "attempt__challenge"]
    search_fields = ["viewer__username", "attempt__player__username", "attempt__challenge__slug"]
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Viewing]:
        return super().get_queryset(request).filter(attempt__challenge__club=None)
