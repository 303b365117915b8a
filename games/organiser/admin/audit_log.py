"""The admin's page for the audit log."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.models import Attempt, Challenge
from games.players import audit
from games.players.models import Player

from .base import RecordAdmin


@admin.register(LogEntry)
class AuditAdmin(RecordAdmin):
    """Nobody may delete an entry, so the admin also refuses to delete an entry's author."""

    list_display = ["subject", "action", "author", "action_time"]
    list_display_links = None
    list_select_related = ["user", "content_type"]
    search_fields = ["user__username__anycase", "object_repr__anycase", "change_message__anycase"]
    fields = ["action_time", "author", "subject", "action"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.organise")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Audit log")})

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[LogEntry], search_term: str
    ) -> tuple[QuerySet[LogEntry], bool]:
        """Also find the entries about a player or a challenge of this name, and its results."""
        found, has_duplicates = super().get_search_results(request, queryset, search_term)
        if name := search_term.strip(' "'):
            players = Player.objects.filter(username__anycase=name, is_deleted=False)
            challenges = Challenge.objects.filter(Q(title__anycase=name) | Q(slug__icontains=name))
            results = Attempt.objects.filter(Q(player__in=players) | Q(challenge__in=challenges))
            for subjects in (players, challenges, results):
                found |= queryset.filter(audit.about(subjects))
        return found, has_duplicates

    @admin.display(description=_("subject"))
    def subject(self, entry: LogEntry) -> str:
        """The subject is a link only while it has a page at the desk."""
        model = entry.content_type and entry.content_type.model_class()
        found = model._default_manager.filter(pk=entry.object_id).first() if model else None
        match found:
            case Attempt():
                label, page = f"{found.player.label} · {found.challenge}", "desk:case"
                has_page = found.ranked
            case Player():
                label, page, has_page = found.label, "desk:player", not found.is_deleted
            case Challenge():
                label, page, has_page = str(found), "desk:challenge", found.policy.is_public
            case _other:
                return str(entry.object_repr)
        if not has_page:
            return label
        return format_html('<a href="{}">{}</a>', reverse(page, args=[found.pk]), label)

    @admin.display(description=_("action"))
    def action(self, entry: LogEntry) -> str:
        described = audit.describe(entry)
        return f"{described.action} {' · '.join(described.details)}"

    @admin.display(description=_("author"), ordering="user")
    def author(self, entry: LogEntry) -> str:
        return audit.describe(entry).author
