"""Django's `changepassword` command, with an entry in the audit log."""

from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.utils.translation import gettext_noop

from games.players import audit
from games.players.models import Player


class Command(changepassword.Command):
    def handle(self, *args: Any, **options: Any) -> str | None:
        outcome = super().handle(*args, **options)
        player = Player.objects.get(username=options["username"] or getuser())
        audit.record(None, player, gettext_noop("Changed the password."))
        return outcome
