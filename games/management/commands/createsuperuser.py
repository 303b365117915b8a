"""Django's `createsuperuser` command, with an entry in the audit log."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.utils.translation import gettext_noop

from games.players import audit
from games.players.models import Player


class Command(createsuperuser.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        newest = Player.objects.filter(is_superuser=True).latest("pk")
        audit.record(None, newest, gettext_noop("Made them an admin."))
