"""What is stored about a player: handing it over, marking it as a bot's, and deleting it."""

import secrets
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.clubs import clubs
from games.lib import events
from games.lib.errors import ConflictError
from games.lib.locks import advisory_lock
from games.models import Attempt, Sighting, Viewing
from games.models.attempt import UNDER_WAY, lock_attempts
from games.models.race import lock_lobbies
from games.play import endings
from games.players import identity
from games.players.models import Player

from .first_admin import ADMINS


def merged_identities(player: Player) -> QuerySet[Player]:
    """The player, and the guests that were merged into it."""
    return Player.objects.filter(Q(pk=player.pk) | Q(merged_into=player))


def export(player: Player) -> dict[str, Any]:
    attempts = Attempt.objects.filter(player__in=merged_identities(player)).order_by("started_at")
    sightings = Sighting.objects.filter(player__in=merged_identities(player))
    viewings = Viewing.objects.filter(viewer__in=merged_identities(player))
    return {
        "player": {
            "id": player.pk,
            "name": player.name,
            "email": player.email,
            "guest": player.is_guest,
            "bot": player.is_bot,
            "joined_at": player.date_joined,
            "signed_in_at": player.last_login,
        },
        "attempts": [
            _attempt(each) for each in attempts.select_related("challenge").prefetch_related("log")
        ],
        "sightings": list(sightings.values("challenge__slug", "how", "at")),
        "viewings": list(viewings.values("attempt", "at")),
        "clubs": list(player.memberships.values("club__name", "role", "joined_at")),
        "browsers": list(player.browsers.values("mark", "at")),
        "reports": list(player.reports_made.values("player", "attempt", "text", "created_at")),
        "repaired_days": list(player.repairs.values_list("day", flat=True)),
        "tokens": list(player.tokens.values("name", "created_at")),
    }


@transaction.atomic
def become_bot(player: Player) -> None:
    """Declare an account a bot's, for good. No result may change sides by it."""
    identity.lock(player)
    if player.attempts.filter(ranked=True).exists():
        raise ConflictError(
            "has_results", _("This account has ranked games. Make a new one for the bot.")
        )
    player.is_bot = True
    player.save(update_fields=["is_bot"])


@transaction.atomic
def delete_account(player: Player) -> None:
    """Remove the name, the ways in, and every unranked game.

    Ranked attempts stay so that no board changes, and so does the record of whose cards were seen.
    """
    advisory_lock(ADMINS)
    admins = Player.objects.filter(is_superuser=True, is_active=True)
    if player.is_superuser and not admins.exclude(pk=player.pk).exists():
        raise ConflictError("last_admin", _("You are the only admin. Appoint another first."))

    everyone = list(merged_identities(player).order_by("pk").select_for_update(no_key=True))
    for member in clubs.memberships_of(player).order_by("club"):
        clubs.leave(member)
    lock_lobbies(player)
    player.entries.all().delete()
    lock_attempts(Attempt.objects.filter(player__in=everyone))
    for each in everyone:
        for attempt in each.attempts.filter(UNDER_WAY):
            endings.resign(attempt)
        for challenge in each.attempts.filter(ranked=True).values_list("challenge", flat=True):
            events.publish(events.ResultsChanged(challenge))
        each.attempts.filter(ranked=False).delete()
        each.tokens.all().delete()
        each.pars.update(set_by=None)
        each.groups.clear()
        each.user_permissions.clear()
        mentions = LogEntry.objects.filter(content_type__model="player", object_id=str(each.pk))
        for entry in mentions:  # Its details may hold a name.
            entry.object_repr, entry.change_message = "", entry.change_message.partition("\n")[0]
            entry.save()
        each.reports_made.all().delete()
        each.reports.filter(attempt=None).delete()

        each.username, each.email, each.last_login = secrets.token_hex(12), "", None
        each.is_active = each.is_staff = each.is_superuser = False
        each.is_deleted, each.merged_into = True, None
        each.set_unusable_password()
        each.save()


def _attempt(attempt: Attempt) -> dict[str, Any]:
    challenge = attempt.challenge
    log = sorted(attempt.log.all(), key=lambda entry: entry.seq)
    facts = (
        "id",
        "game",
        "deal",
        "ranked",
        "ruling",
        "private",
        "started_at",
        "status",
        "moves",
        "time_ms",
    )
    return {
        **{name: getattr(attempt, name) for name in facts},
        "challenge": challenge and challenge.slug,
        "seed": attempt.seed if challenge is None or challenge.is_final else None,
        "actions": [{"action": entry.action, "time_ms": entry.time_ms} for entry in log],
    }
