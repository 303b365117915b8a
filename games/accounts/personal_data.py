"""Exporting what is stored about a player, marking an account as a bot, and deleting one."""

import secrets
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.lib.errors import ConflictError
from games.lib.locks import advisory_lock
from games.models import Attempt
from games.players import audit, identity
from games.players.models import Player
from games.tournaments import entries

from .first_admin import ADMINS
from .ownership import RELATIONS


def merged_identities(player: Player) -> QuerySet[Player]:
    """The player, and the guests that were merged into it."""
    return Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player))


def remove_from_audit_log(players: QuerySet[Player]) -> None:
    """The details of entries about these players or their results may say who they are."""
    attempts = Attempt.objects.filter(player__in=players)
    audit.remove_details(audit.about(players) | audit.about(attempts))


def export(player: Player) -> dict[str, Any]:
    """The contents of "Download my data". Its lists are iterators, which read as they go."""
    download: dict[str, Any] = {
        "player": {
            "id": player.pk,
            "name": player.name,
            "email": player.email,
            "guest": player.is_guest,
            "bot": player.is_bot,
            "joined_at": player.date_joined,
            "signed_in_at": player.last_login,
        }
    }
    identities = list(merged_identities(player))
    for relation in RELATIONS:
        if relation.export:
            key, items_of = relation.export
            download[key] = iter(items_of(relation.rows_of(*identities)))
    return download


@transaction.atomic
def become_bot(player: Player) -> None:
    """Mark an account as a bot, for good. It must have no results, since bots are ranked apart."""
    identity.lock(player)
    if player.attempts.filter(ranked=True).exists():
        raise ConflictError(
            "has_results", _("This account has ranked games. Make a new one for the bot.")
        )
    player.is_bot = True
    player.save(update_fields=["is_bot"])
    entries.withdraw(player.tournament_entries.filter(tournament__bots=False))


@transaction.atomic
def delete_account(player: Player) -> None:
    """Remove the name, the credentials and every unranked game.

    The row itself stays for its ranked attempts. `ownership` says what happens to each table.
    """
    advisory_lock(ADMINS)
    admins = Player.objects.filter(is_superuser=True, is_active=True)
    if player.is_superuser and not admins.exclude(pk=player.pk).exists():
        raise ConflictError("last_admin", _("You are the only admin. Appoint another first."))

    identities = list(merged_identities(player).order_by("pk").select_for_update(no_key=True))
    remove_from_audit_log(merged_identities(player))
    for relation in RELATIONS:
        if relation.delete:
            relation.delete(relation.rows_of(*identities))
    for each in identities:
        each.username, each.email, each.last_login = secrets.token_hex(12), "", None
        each.is_active = each.is_staff = each.is_superuser = False
        each.is_deleted, each.merged_into = True, None
        each.set_unusable_password()
        each.save()
