from typing import Any

from django.apps import AppConfig
from django.core.checks import register
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from . import checks

ORGANISERS = "Organisers"
_THEIR_PERMISSIONS = [
    *(f"{verb}_challenge" for verb in ("add", "change", "delete", "view")),
    "view_attempt",
    "view_viewing",
]


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        post_migrate.connect(_offer_group, sender=self)
        register(checks.deployment, deploy=True)


def _offer_group(sender: AppConfig, using: str, **kwargs: Any) -> None:
    """Make the group for staff who run challenges. One that exists is left as its admin set it."""
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    create_permissions(sender, verbosity=0, using=using)
    group, is_new = Group.objects.using(using).get_or_create(name=ORGANISERS)
    if is_new:
        ours = Permission.objects.using(using).filter(content_type__app_label=sender.label)
        group.permissions.set(ours.filter(codename__in=_THEIR_PERMISSIONS))
