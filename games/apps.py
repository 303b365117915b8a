from typing import Any

from django.apps import AppConfig
from django.core.checks import register
from django.db import transaction
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from games.lib import checks, database, searching

ORGANISERS = "Organisers"
_ORGANISERS_PERMISSIONS = [
    *(f"{verb}_challenge" for verb in ("add", "change", "delete", "view")),
    "organise",
    "view_attempt",
    "view_viewing",
]


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from .analysis import pars
        from .clubs import clubs
        from .play.action_log import attempts_won
        from .tournaments import entries, hosting

        attempts_won.connect(pars.record_wins)
        clubs.member_leaving.connect(entries.on_leaving_club)
        clubs.moderator_demoted.connect(entries.on_losing_moderator)
        clubs.club_closing.connect(hosting.on_closing_club)
        connection_created.connect(database.configure_session)
        post_migrate.connect(_create_organisers_group, sender=self)
        searching.register()
        register(checks.deployment, deploy=True)


def _create_organisers_group(sender: AppConfig, using: str, **kwargs: Any) -> None:
    """Create the Organisers group. If it exists, add only the permissions that are new."""
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    theirs = Permission.objects.using(using).filter(
        content_type__app_label=sender.label, codename__in=_ORGANISERS_PERMISSIONS
    )
    with transaction.atomic(using):
        known = list(theirs.values_list("pk", flat=True))
        create_permissions(sender, verbosity=0, using=using)
        group, is_new = Group.objects.using(using).get_or_create(name=ORGANISERS)
        group.permissions.add(*theirs.exclude(pk__in=[] if is_new else known))
