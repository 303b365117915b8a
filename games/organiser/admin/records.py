"""Read-only admin pages. They show no cards or seeds, so using them costs no ranked attempt."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.models import Attempt, Viewing, policy_is

from .base import RecordAdmin


@admin.register(Attempt)
class AttemptAdmin(RecordAdmin):
    list_display = ["id", "player", "challenge", "ranked", "status", "moves", "started_at", "case"]
    fields = [
        "player_name",
        "challenge_name",
        "game",
        "ranked",
        "status",
        "moves",
        "progress",
        "time_ms",
    ]
    list_filter = ["ranked", "ruling", "status", "game"]
    list_select_related = ["player", "challenge"]
    search_fields = ["player__username__anycase", "challenge__slug", "challenge__title__anycase"]
    ordering = ["-id"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return super().get_queryset(request).filter(policy_is("challenge", is_public=True))

    def get_view_on_site_url(self, obj: Attempt | None = None) -> str | None:
        return None if obj is None or obj.private else obj.get_absolute_url()

    # Django would link these two to admin pages that the reader may have no right to open.
    @admin.display(description=_("player"))
    def player_name(self, attempt: Attempt) -> str:
        return attempt.player.label

    @admin.display(description=_("challenge"))
    def challenge_name(self, attempt: Attempt) -> str:
        return str(attempt.challenge or "—")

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
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Viewing]:
        return super().get_queryset(request).filter(policy_is("attempt__challenge", is_public=True))
