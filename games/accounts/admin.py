"""The Django admin for players."""

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from games.apps import ORGANISERS
from games.players import identity
from games.players.models import Player, Token

from . import passwords, personal_data


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["username", "is_guest", "is_bot", "is_staff", "is_active", "date_joined"]
    list_filter = ["is_guest", "is_bot", "is_staff", "is_active"]
    actions = ["issue_reset_links", "revoke_tokens", "make_organisers"]
    search_fields = ["username__anycase", "name_key"]
    readonly_fields = ["is_guest", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "password", "is_guest", "date_joined", "last_login"]}),
        (_("Permissions"), {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        """An admin cannot edit their own rights, so that they cannot lock themselves out."""
        own = ["is_active", "is_staff", "is_superuser"] if obj == request.user else []
        return [*self.readonly_fields, *own]

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """A club's member cannot be deleted here, because the club could lose its owner."""
        return super().has_delete_permission(request) and not (obj and obj.memberships.exists())

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        self.delete_queryset(request, Player.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        personal_data.remove_from_audit_log(queryset)
        super().delete_queryset(request, queryset)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(is_deleted=False)

    @admin.action(description=_("Issue a link that resets the password"), permissions=["change"])
    def issue_reset_links(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            if player.is_guest:
                messages.warning(request, _("%s is a guest, and has no password.") % player.name)
            else:
                link = passwords.reset_link(request, player)
                note = _(
                    "Give %(name)s this link. It works once, within a day, "
                    "unless they sign in first: %(link)s"
                )
                messages.success(request, note % {"name": player.name, "link": link})
                self.log_change(
                    request, player, gettext_noop("Issued a link that resets the password.")
                )

    @admin.action(description=_("Make them organisers"), permissions=["change"])
    def make_organisers(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            if player.is_guest:
                messages.warning(request, _("%s is a guest, and has no password.") % player.name)
            else:
                player.groups.add(Group.objects.get_or_create(name=ORGANISERS)[0])
                player.is_staff = True
                player.save(update_fields=["is_staff"])
                self.log_change(request, player, gettext_noop("Made them an organiser."))

    @admin.action(description=_("Revoke their API tokens"), permissions=["change"])
    def revoke_tokens(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        count = identity.revoke_tokens(Token.objects.filter(player__in=players))
        messages.success(request, _("Tokens revoked: %d.") % count)
        for player in players:
            self.log_change(request, player, gettext_noop("Revoked the API tokens."))
